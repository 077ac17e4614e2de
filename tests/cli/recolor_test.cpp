#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;

const std::string map = "render --backend cpu --size 270x20 --center 0.3,0.2 --t-max 3 ";

TEST_F(Program, RecolorGivesTheFileThatRenderWould) {
  succeed(map + "--data map.zarr -o map.png");
  succeed(map + "--data map.npy");
  for (const std::string change : {"", "--palette magma --color-range 1:2 --annotate"}) {
    succeed(map + change + " -o fresh.png");
    succeed("recolor map.zarr -o store.png " + change);
    succeed("recolor map.npy --recipe map.png -o npy.png " + change);
    EXPECT_TRUE(file("store.png") == file("fresh.png")) << change;
    EXPECT_TRUE(file("npy.png") == file("fresh.png")) << change;
  }
  succeed(map + "--size 135x10 --samples 2 -o fresh.png");
  succeed("recolor map.zarr --size 135x10 -o half.png");
  EXPECT_TRUE(file("half.png") == file("fresh.png"));
  succeed("recolor map.zarr --size 100x7 -o any.bmp");
  EXPECT_THAT(succeed("recolor map.zarr --size 54 -o square.png").err, HasSubstr("--size 54x4"));
  EXPECT_EQ(file("any.bmp").size(), 54 + 300 * 7);
}

TEST_F(Program, RecolorDimsWhatWasNotConfirmed) {
  succeed(map + "--dt 0.1 --verify --annotate --data map.zarr -o map.png");
  succeed("recolor map.zarr -o again.png");
  EXPECT_TRUE(file("again.png") == file("map.png"));
}

TEST_F(Program, RecolorShowsAnUnfinishedStoreAndComputesNothing) {
  succeed(map + "--data map.zarr -o whole.bmp");
  shell("rm map.zarr/values/c/0/1");
  EXPECT_THAT(succeed("recolor map.zarr -o part.bmp").err, HasSubstr("280 of the store's 5400"));
  EXPECT_FALSE(file("part.bmp") == file("whole.bmp"));
  EXPECT_NE(shell("test -e map.zarr/values/c/0/1").status, 0);
}

TEST_F(Program, RecolorRefusesWhatItCannotDo) {
  succeed(map + "--data map.zarr -o map.png");
  succeed("render --size 4 --t-max 1 --data small.npy");
  expect_refusal("recolor -o a.png", {"store"});
  expect_refusal("recolor map.zarr", {"-o"});
  expect_refusal("recolor absent.zarr -o a.png", {"absent.zarr"});
  expect_refusal("recolor map.png -o a.png", {"map.png", "holds no values"});
  expect_refusal("recolor map.tif -o a.png", {"map.tif", "only the recipe"});
  expect_refusal("recolor map.zarr --t-max 5 -o a.png", {"--t-max"});
  expect_refusal("recolor map.zarr --recipe map.png -o a.png", {"recipe", "its own"});
  expect_refusal("recolor small.npy -o a.png", {"small.npy", "--recipe"});
  expect_refusal("recolor small.npy --recipe map.png -o a.png", {"270 x 20", "4 x 4"});
}

TEST_F(Program, RenderWritesADeepZoomPyramid) {
  succeed(map + "-o map.dzi");
  EXPECT_THAT(file("map.dzi"), HasSubstr("Width=\"270\""));
  succeed("render --backend cpu --recipe map.dzi --data again.npy");
  succeed(map + "--data map.npy");
  EXPECT_TRUE(file("again.npy") == file("map.npy"));
}

}  // namespace
}  // namespace chaosmap::test
