#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Program, RefusesBadValuesByName) {
  expect_refusal("render --dt abc", {"dt", "abc"});
  expect_refusal("render --t-max nan", {"t-max", "nan"});
  expect_refusal("render --m1 ''", {"m1", "\"\""});
  expect_refusal("render --m2 -1", {"m2", "-1", "positive"});
  expect_refusal("render --size 0", {"size", "0"});
  expect_refusal("render --x-range 1:1", {"x-range", "1:1"});
  expect_refusal("render --beta 1 --omega2 1", {"beta", "omega2"});
  expect_refusal("render --color-range -1:5", {"color-range", "above zero"});
  expect_refusal("render --threads 0", {"threads", "0"});
  expect_refusal("render --isa mmx", {"isa", "mmx", "scalar"});
  expect_refusal("render --annotate=maybe", {"annotate", "maybe"});
  expect_refusal("render --dt= --t-max 3", {"--dt", "empty"});
  expect_refusal("render --dt", {"--dt"});
  expect_refusal("render --model $'a\\nb\\e[2J'", {"model"});
}

TEST_F(Program, SuggestsForANearMiss) {
  expect_refusal("rendr", {"rendr", "did you mean render?"});
  expect_refusal("--size 8", {"--size", "render"});
  expect_refusal("render --tmax 3", {"--tmax", "did you mean --t-max?"});
  expect_refusal("render --palette virdis", {"virdis", "did you mean viridis?"});
  expect_refusal("render --backend cude", {"cude", "did you mean cuda?"});
  expect_refusal("render map.png", {"map.png"});
  put("r.toml", "sampels = 2\n");
  expect_refusal("render --recipe r.toml", {"r.toml", "sampels", "did you mean samples?"});
}

TEST_F(Program, RefusesFilesThatItCannotUseBeforeComputing) {
  const std::string huge = "render --size 20000 --t-max 1e5 ";  // It would take days.
  expect_refusal(huge + "-o missing/map.png", {"missing/map.png"});
  expect_refusal(huge + "-o map.gif", {"map.gif", ".png"});
  expect_refusal(huge + "-o ''", {"output"});
  expect_refusal(huge + "-o map.png --data missing/map.npy", {"data", "missing/map.npy"});
  expect_refusal(huge + "--data map.xlsx", {"map.xlsx", ".npy"});
  expect_refusal("render --size 30000 -o map.jpg", {"30000"});
  expect_refusal("render --recipe absent.toml", {"absent.toml", "No such file"});
  expect_refusal("render --recipe .", {"recipe", "directory"});
  expect_refusal("render --recipe /dev/zero", {"/dev/zero"});
}

TEST_F(Program, WarnsOfAnEmptyRecipe) {
  const std::string small = " -q --backend cpu --size 4 --t-max 1 --recipe r.toml";
  for (const char* text : {"", "\n# t-max = 3\n"}) {
    put("r.toml", text);
    for (const std::string command : {"render", "trace --theta 1"}) {
      EXPECT_THAT(succeed(command + small).err,
                  HasSubstr("warning: the recipe \"r.toml\" is empty"));
    }
  }
  put("r.toml", "m1 = 1");
  EXPECT_THAT(succeed("render" + small).err, testing::Not(HasSubstr("empty")));
}

TEST_F(Program, NothingAfterTwoDashesIsAFlag) {
  const std::string small = " --backend cpu --size 4 --t-max 1 ";
  shell("mkdir ./-dash");
  succeed("render" + small + "--data ./-dash/s.zarr -o map.png --");
  succeed("recolor -o again.png -- -dash/s.zarr");
  EXPECT_TRUE(file("again.png") == file("map.png"));
  EXPECT_EQ(succeed("completion -- bash").out, succeed("completion bash").out);
  succeed("animate" + small + "--frames 2 -o -- -- time");
  EXPECT_NE(file("--/frame-0001.png"), "");
  expect_refusal("recolor -o a.png -- --size=", {"--size=", "does not exist"});
  expect_refusal("recolor -- -dash/s.zarr -o a.png", {"\"-o\"", "before --"});
  expect_refusal("devices -- --json", {"unexpected argument", "--json"});
}

TEST_F(Program, AFullDiskLeavesTheOldFilesWhole) {
  put("map.png", "old picture");
  put("map.npy", "old values");
  // The picture fits under this limit, and the values do not.
  const Result result = shell(
      "ulimit -f 60; chaosmap render -q --backend cpu --size 128 --t-max 1 -o map.png --data "
      "map.npy");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("map.npy"));
  EXPECT_THAT(files(), ElementsAre("map.npy", "map.png"));
  EXPECT_EQ(file("map.png"), "old picture");
  EXPECT_EQ(file("map.npy"), "old values");
}

TEST_F(Program, CtrlCLeavesTheOldFileWhole) {
  put("map.png", "old picture");
  const Result result = shell(
      "chaosmap render --size 4000 --t-max 1e5 -o map.png 2>log & "
      "until grep -qs pendulums log || ! kill -0 $!; do sleep 0.05; done; kill -INT $!; wait $!");
  EXPECT_EQ(result.status, 130);
  EXPECT_THAT(files(), ElementsAre("log", "map.png"));
  EXPECT_EQ(file("map.png"), "old picture");
}

TEST_F(Program, WorkOfHoursSaysSoAndNamesItsCauseEvenWhenQuiet) {
  const Result result = shell(
      "chaosmap render -q --backend cpu --threads 1 --m1 1e-5 --size 4096 2>log & "
      "until grep -qs 'will take' log || ! kill -0 $!; do sleep 0.05; done; kill -INT $!; wait $!");
  EXPECT_EQ(result.status, 130);
  EXPECT_THAT(file("log"), HasSubstr("--m1 1e-5 needs a step of"));
}

TEST_F(Program, AskingForCudaNeverFallsBackToTheCpu) {
  const std::string devices = succeed("devices --json").out;
  const bool has_gpu = devices.find("\"usable\": true") != std::string::npos;
  const bool has_cuda = devices.find("this build has no CUDA") == std::string::npos;
  const Result result = shell("chaosmap render --size 4 --backend cuda");
  EXPECT_EQ(result.status, has_gpu ? 0 : 1);
  EXPECT_THAT(result.err, HasSubstr(has_gpu ? "back end  cuda" : "no usable GPU"));
  EXPECT_THAT(succeed("render --size 4").err,
              HasSubstr(has_cuda ? "quicker for this than starting CUDA" : "not CUDA: "));
}

}  // namespace
}  // namespace chaosmap::test
