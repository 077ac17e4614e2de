// Each folder of tests/formats holds what a release of that format version wrote. They are never
// made again: every later release must open them and give the same bits.

#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;

class Format : public Program, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    shell("cp -r '" CHAOSMAP_SOURCE_DIR "/tests/formats/" + GetParam() + "'/* .");
  }
};

TEST_P(Format, RecipesGiveTheStoredValues) {
  for (const std::string name : {"plain", "forced", "refined", "deep"}) {
    for (const std::string extension : {".toml", ".png"}) {
      succeed("render --backend cpu --data again.npy --recipe " + name + extension);
      ASSERT_GT(file(name + ".npy").size(), 128);
      EXPECT_TRUE(file("again.npy") == file(name + ".npy")) << name << extension;
    }
  }
}

TEST_P(Format, StoresOpenWholeAndResume) {
  for (const std::string name : {"plain", "refined"}) {
    const std::string store = name + ".zarr";
    EXPECT_EQ(succeed("recolor -q -o stored.bmp " + store).err, "");
    succeed("render --backend cpu -o fresh.bmp --recipe " + store);
    EXPECT_TRUE(file("stored.bmp") == file("fresh.bmp")) << name;

    shell("rm " + store + "/values/c/0/0");
    succeed("render --backend cpu -o resumed.bmp --recipe " + name + ".toml --data " + store);
    EXPECT_TRUE(file("resumed.bmp") == file("fresh.bmp")) << name;
  }
}

TEST_P(Format, ACheckedRecipeKeepsItsVerdicts) {
  succeed("render --recipe light.png --data again.npy --mask again-mask.npy -o again.png");
  EXPECT_TRUE(file("again.npy") == file("light.npy"));
  EXPECT_TRUE(file("again-mask.npy") == file("light-mask.npy"));
  succeed("render --recipe again.png --data twice.npy --mask twice-mask.npy");
  EXPECT_TRUE(file("twice-mask.npy") == file("light-mask.npy"));

  succeed("render --recipe light.png --tolerance-floor 0.001 --data new.npy --mask new-mask.npy");
  EXPECT_FALSE(file("new-mask.npy") == file("light-mask.npy"));
}

/// The release took f32 for this window, and `auto` now takes f64.
constexpr std::string_view eye = " --center 2.258336,-1.006414 --span 0.002 --size 12";

TEST_P(Format, AHalfDoneStoreResumesWithTheCommandThatBeganIt) {
  const std::string render = "render" + std::string(eye);
  succeed("recolor -o stored.bmp zoom.zarr");
  shell("rm zoom.zarr/values/c/0/0");
  EXPECT_THAT(succeed(render + " --data zoom.zarr -o resumed.bmp").err, HasSubstr("in f32"));
  EXPECT_TRUE(file("resumed.bmp") == file("stored.bmp"));
  EXPECT_THAT(succeed(render + " --data fresh.zarr").err, HasSubstr("in f64"));
}

TEST_P(Format, AHalfDoneFilmResumesWithTheCommandThatBeganIt) {
  const std::string animate = "animate time --frames 3 --verify" + std::string(eye);
  const auto remade = [&](const std::string& frame) {
    succeed("render --data frame.npy --recipe " + frame);
    return file("frame.npy");
  };
  const std::string stored = remade("film/frame-0002.png");
  shell("rm film/frame-0002.png");
  EXPECT_THAT(succeed(animate + " -o film/").err, HasSubstr("the folder has 2 of them"));
  EXPECT_TRUE(remade("film/frame-0002.png") == stored);
  succeed(animate + " -o fresh/");
  EXPECT_FALSE(remade("fresh/frame-0002.png") == stored);
}

TEST_P(Format, AStoreIsReusedOnlyWhereItsChunksAreItsOwn) {
  const std::string later = " --precision f32 --t-max 40 --data ";
  succeed("render --recipe plain.zarr" + later + "fresh.npy");
  EXPECT_THAT(succeed("render --reuse plain.zarr" + later + "reused.npy").err,
              testing::Not(HasSubstr("100.00% of the samples")));
  EXPECT_TRUE(file("reused.npy") == file("fresh.npy"));

  shell("cp zoom.zarr/values/c/0/0 plain.zarr/values/c/0/0");
  EXPECT_THAT(succeed("render --reuse plain.zarr" + later + "reused.npy").err,
              HasSubstr("100.00% of the samples"));
  EXPECT_TRUE(file("reused.npy") == file("fresh.npy"));
}

TEST_F(Program, AStoreOfFormat2OpensWholeAndResumes) {
  shell("cp -r '" CHAOSMAP_SOURCE_DIR "/tests/formats/2'/* .");
  EXPECT_EQ(succeed("recolor -q -o stored.bmp state.zarr").err, "");
  succeed("render --recipe state.zarr -o fresh.bmp --data fresh.npy");
  EXPECT_TRUE(file("fresh.bmp") == file("stored.bmp"));
  EXPECT_TRUE(file("fresh.npy") == file("state.npy"));

  const std::string resume = "render --recipe state.zarr --data state.zarr -o resumed.bmp";
  EXPECT_THAT(succeed(resume).err, HasSubstr("1 of 1 chunks"));
  shell("rm state.zarr/values/c/0/0/0");
  succeed(resume);
  EXPECT_TRUE(file("resumed.bmp") == file("stored.bmp"));
}

INSTANTIATE_TEST_SUITE_P(Version, Format, testing::Values("1"));

}  // namespace
}  // namespace chaosmap::test
