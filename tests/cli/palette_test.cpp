#include "cli/program.h"

namespace chaosmap::test {
namespace {

const std::string tiny_map = "render --backend cpu --size 24 --t-max 3 ";

TEST_F(Program, APalettesFileGoesIntoTheRecipeAsColours) {
  put("Fire.MAP", "255 255 200\n200 40 0\n0 0 0\n");
  succeed(tiny_map + "--palette '#000,#c82800,#ffffc8' -o list.png --data map.zarr");
  succeed(tiny_map + "--palette Fire.MAP_r -o file.png");
  succeed("recolor map.zarr --palette Fire.MAP_r -o recolored.png");
  shell("rm Fire.MAP");
  succeed("render --recipe file.png -o again.png");
  for (const char* name : {"file.png", "recolored.png", "again.png"}) {
    EXPECT_TRUE(file(name) == file("list.png")) << name;
  }
}

TEST_F(Program, APalettesPictureGoesIntoTheRecipeAndIsNotOverwritten) {
  succeed(tiny_map + "--size 400x8 -o state.png");
  const std::string picture = file("state.png");
  const std::string state = tiny_map + "--map state --palette state.png ";
  succeed(state + "-o looked_up.png");
  succeed("render --recipe looked_up.png -o again.png");
  EXPECT_TRUE(file("again.png") == file("looked_up.png"));
  expect_refusal(state + "-o ./state.png", {"would overwrite"});
  expect_refusal(state, {"would overwrite"});
  EXPECT_TRUE(file("state.png") == picture);
  expect_refusal(tiny_map + "--palette state.png", {"picture:320x8:", "...", "--map state"});
}

TEST_F(Program, OnlyTheFlagReadsAPalettesFile) {
  put("fire.map", "0 0 0\n200 40 0\n");
  put("recipe.toml", "palette = \"fire.map\"\n");
  expect_refusal("render --recipe recipe.toml", {"is a path", "--palette"});
  expect_refusal("render --palette absent.ggr", {"absent.ggr", "No such file"});
  expect_refusal("render --palette #000000,#c82800 -o map.png", {"shell", "quotes"});
}

TEST_F(Program, LevelsThatNothingUsesEarnAWarning) {
  const std::string levels = tiny_map + "--color-levels 1,2,3 -o map.png";
  EXPECT_THAT(succeed(levels).err, testing::HasSubstr("color-levels is ignored"));
  EXPECT_THAT(succeed(levels + " --color-range fit").err,
              testing::Not(testing::HasSubstr("ignored")));
}

TEST_F(Program, PixelsWithoutAValueTakeTheColoursThatAreGiven) {
  succeed(tiny_map + "--color-never '#010203' --color-not-yet '#040506' -o map.bmp");
  // A BMP has blue first.
  EXPECT_THAT(file("map.bmp"), testing::HasSubstr("\3\2\1\3\2\1"));
  EXPECT_THAT(file("map.bmp"), testing::HasSubstr("\6\5\4\6\5\4"));
}

}  // namespace
}  // namespace chaosmap::test
