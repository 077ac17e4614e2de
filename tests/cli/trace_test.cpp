#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Program, TracePrintsItsFindingsAndWritesItsFiles) {
  const Result result =
      succeed("trace --theta 1.657 --phi 2.909 --dt 0.001 --t-max 8 --csv a.csv -o a.svg");
  EXPECT_THAT(result.out, AllOf(HasSubstr("1.37428"), HasSubstr("divergence"),
                                HasSubstr("spectrum"), HasSubstr("f64")));
  EXPECT_THAT(
      file("a.csv"),
      StartsWith(
          "t,theta,phi,alpha,beta,theta2,omega2,x1,y1,x2,y2,energy,tension1,tension2\n0,1.657,"));
  EXPECT_THAT(file("a.svg"), AllOf(HasSubstr("<svg"), HasSubstr("Poincaré")));
  succeed("trace --g 0 -o still.png");  // With nothing at all to plot.
  EXPECT_THAT(file("still.png"), StartsWith("\x89PNG"));
}

TEST_F(Program, SectionWritesItsFilesAndReplacesOnlyItsOwnTable) {
  const std::string section = "section --energy -20 --orbits 3 --t-max 5 ";
  EXPECT_THAT(succeed(section + "--csv a.csv -o a.svg --title '<Tori>' --degrees").out,
              HasSubstr("crossings"));
  EXPECT_THAT(file("a.csv"), StartsWith("orbit,t,theta,phi,"));
  EXPECT_THAT(file("a.svg"), AllOf(HasSubstr("&#60;Tori&#62;"), HasSubstr("(deg)")));
  EXPECT_EQ(succeed(section + "--csv -").out, file("a.csv"));
  succeed(section + "--damping 0.1 --csv a.csv");
  succeed("trace --theta 1 --t-max 0.1 --csv trace.csv");
  expect_refusal(section + "--csv trace.csv", {"not a table that section wrote"});
  expect_refusal("trace --theta 1 --csv a.csv", {"not a table that trace wrote"});
}

TEST_F(Program, ATableOnStandardOutputIsNothingButTheTable) {
  const Result result = succeed("trace --theta 2 --t-max 1 --csv -");
  EXPECT_THAT(result.out, AllOf(StartsWith("t,theta"), Not(HasSubstr("flip"))));
  EXPECT_THAT(result.err, HasSubstr("first flip"));
  EXPECT_THAT(succeed("trace -q --theta 2 --t-max 1 --csv -").err, HasSubstr("first flip"));
}

TEST_F(Program, TraceVouchesOnlyForWhatFinerRunsConfirm) {
  // The true flip is at 24.7130326 s, by heyoka's Taylor method in long doubles.
  const std::string trace = "trace -q --theta 1.5886 --t-max 25 ";
  const Result checked = succeed(trace + "--csv checked.csv");
  EXPECT_THAT(checked.out, AllOf(HasSubstr("first flip         24.71303 s (from finer runs"),
                                 HasSubstr("confirmed until    14."), Not(HasSubstr("20.9"))));
  EXPECT_EQ(checked.err, "");
  EXPECT_THAT(succeed(trace + "--no-verify --csv unchecked.csv").out,
              AllOf(HasSubstr("20.90929011808293 s\n"), HasSubstr("not checked")));
  EXPECT_EQ(file("checked.csv"), file("unchecked.csv"));

  const Result chaotic = succeed("trace -q --theta 2 --phi 0.3 --verify");
  EXPECT_THAT(chaotic.out, HasSubstr("1/s (unconfirmed)\n"));
  EXPECT_EQ(chaotic.err, "");
}

TEST_F(Program, TraceSaysThatADampedSpectrumIsATransients) {
  EXPECT_THAT(succeed("trace --theta 2 --damping 0.1").out,
              AllOf(HasSubstr("-0.008579 1/s"), HasSubstr("transient")));
}

TEST_F(Program, TraceReplacesNoTableButItsOwn) {
  const std::string trace = "trace --theta 1 --t-max 0.1 --csv ";
  ASSERT_EQ(shell("ln -s measurements.csv link.csv").status, 0);
  for (const std::string theirs :
       {"t,theta\n0,1.02\n", "\n",
        "t,theta,phi,alpha,beta,theta2,omega2,x1,y1,x2,y2,energy,notes\n"}) {
    put("measurements.csv", theirs);
    expect_refusal(trace + "measurements.csv", {"measurements.csv", "overwritten", "another"});
    expect_refusal(trace + "link.csv", {"link.csv", "overwritten"});
    EXPECT_EQ(file("measurements.csv"), theirs);
  }

  put("ours.csv", "");
  for (const std::string damping : {"0", "1", "0"}) {  // With and without the tensions' columns.
    succeed(trace + "ours.csv --damping " + damping);
    EXPECT_EQ(file("ours.csv").find("tension") != std::string::npos, damping == "0");
  }
  succeed(trace + "/dev/null");
  put("log", "before\n");
  succeed(trace + "/dev/fd/3 3>>log");
  EXPECT_THAT(file("log"), StartsWith("before\nt,theta"));
}

TEST_F(Program, AClosedPipeEndsATraceQuietly) {
  const Result result =
      shell("set -o pipefail; chaosmap trace --theta 2 --t-max 1e5 --csv - -o a.png | head -n 2");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(files(), ElementsAre());
  EXPECT_EQ(shell("chaosmap trace --t-max 1 --csv - >/dev/full").status, 1);
}

TEST_F(Program, APixelHasItsMapsStepAndPrecisionAndAStartDoesNot) {
  succeed("render --size 8 -o map.png");
  EXPECT_THAT(succeed("trace --recipe map.png --pixel 1,2").out,
              AllOf(HasSubstr("f32, dt = 0.01 s"), HasSubstr("values[2, 1]")));
  EXPECT_THAT(succeed("trace --recipe map.png --theta 1").out, HasSubstr("f64, dt = 0.01 s"));
  succeed("render --size 8 --t-max 60 -o map.png");
  EXPECT_THAT(succeed("trace --recipe map.png --pixel 1,2").out, HasSubstr("dt = 0.01 s"));
  EXPECT_THAT(succeed("trace --recipe map.png --theta 1").out, HasSubstr("f64, dt = 0.0084 s"));
  expect_refusal("trace --recipe map.png --pixel 8,0", {"pixel", "7,7"});
  expect_refusal("trace --recipe map.png --pixel 0.5,0", {"pixel", "whole"});
  expect_refusal("trace --recipe map.png --pixel 1,1 --theta 2", {"theta"});
}

TEST_F(Program, OnlyAFlagTurnsATracesCheckOff) {
  succeed("render --size 8 --t-max 3 -o map.png");
  EXPECT_THAT(succeed("trace --recipe map.png --pixel 1,2").out, HasSubstr("]) (confirmed)\n"));
  EXPECT_THAT(succeed("trace --recipe map.png --pixel 1,2 --no-verify").out, HasSubstr("])\n"));
}

TEST_F(Program, TraceAndTheTwinMapsRefuseWhatTheyCannotDo) {
  expect_refusal("trace --every 0 --csv a.csv", {"every", "0"});
  expect_refusal("trace --csv ./a.png -o a.png", {"csv", "figure"});
  expect_refusal("render --map separation --epsilon 2pi", {"epsilon"});
  expect_refusal("trace --json --csv -", {"--json", "name a file"});
  expect_refusal("trace -o a.jpg", {"a.jpg", "svg"});
  expect_refusal("trace --csv missing/a.csv", {"csv", "missing"});
  expect_refusal("trace --precision f32 --epsilon 1e-9", {"epsilon", "f64"});
  expect_refusal("render --map separation --epsilon 1e-22 --precision f64", {"epsilon", "f64x2"});
  expect_refusal("render --map divergence --threshold 1e-4", {"threshold", "0.000141"});
  expect_refusal("render --map lyapunov --palette classic", {"palette", "times"});
  succeed("render --size 4 --map flip --epsilon 1e-22 --threshold 1e-25");  // It uses neither.
  EXPECT_THAT(succeed("trace --recipe flip.png --pixel 0,0").err, HasSubstr("default epsilon"));
}

}  // namespace
}  // namespace chaosmap::test
