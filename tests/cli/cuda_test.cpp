// The program on a machine that has a GPU.

#include <cstdlib>

#include "cli/program.h"

namespace chaosmap::test {
namespace {

class ProgramWithCuda : public Program {
 protected:
  void SetUp() override {
    const Result result = shell("chaosmap render --backend cuda --size 1 -o first.png");
    if (result.status == 0) return;
    ASSERT_EQ(std::getenv("CHAOSMAP_REQUIRE_CUDA"), nullptr) << result.err;
    GTEST_SKIP() << result.err;
  }
};

TEST_F(ProgramWithCuda, AutoLeavesASmallMapToTheCpu) {
  EXPECT_THAT(succeed("render --size 32").err, testing::ContainsRegex("back end  cpu.*quicker"));
  EXPECT_THAT(succeed("render --size 32 --backend cuda").err,
              testing::ContainsRegex("back end  cuda \\([^,]*\n"));
}

TEST_F(ProgramWithCuda, AutoStartsCudaForALongerOne) {
  // Scalar code on one thread is reckoned to take a second over this.
  const std::string map =
      "render --map energy-error --t-max 3 --size 160 --center 1,1 --precision f32 ";
  EXPECT_THAT(succeed(map + "--isa scalar --threads 1 -o auto.png").err,
              testing::ContainsRegex("back end  (cuda|cpu.*while CUDA starts)"));
  succeed(map + "--backend cpu -o cpu.png");
  EXPECT_TRUE(file("auto.png") == file("cpu.png"));
}

TEST_F(ProgramWithCuda, EveryKindOfFileIsTheCpus) {
  for (const std::string outputs :
       {"-o map.png --samples 2", "-o map.jpg --annotate", "-o map.png --data map.npy",
        "--data map.zarr -o map.dzi", "--refine --mask mask.npy -o map.png"}) {
    const std::string render = "render --size 25x14 --t-max 2 " + outputs;
    succeed(render + " --backend cpu && mkdir cpu && mv ma* cpu");
    succeed(render + " --backend cuda && mkdir gpu && mv ma* gpu");
    EXPECT_EQ(shell("diff -r cpu gpu && rm -r cpu gpu").status, 0) << outputs;
  }
}

}  // namespace
}  // namespace chaosmap::test
