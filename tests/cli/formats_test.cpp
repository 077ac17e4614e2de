// Each folder of tests/formats holds what a release of that format version wrote. They are never
// made again: every later release must open them and give the same bits.

#include "cli/program.h"

namespace chaosmap::test {
namespace {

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

INSTANTIATE_TEST_SUITE_P(Version, Format, testing::Values("1"));

}  // namespace
}  // namespace chaosmap::test
