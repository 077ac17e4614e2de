#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string small = "uncertainty --t-max 3 --epsilon-range 0.005:0.05 --count 600 ";

TEST_F(Program, UncertaintyPrintsItsTableAndPlotsIt) {
  const Result result = succeed(small + "-q -o plot.svg");
  EXPECT_THAT(result.out, AllOf(ContainsRegex("5.00e-03 +600 "), HasSubstr("6.28 rad in theta"),
                                ContainsRegex("exponent +0\\.[0-9]+ ± "),
                                ContainsRegex("dimension +1\\.[0-9]+ ± ")));
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(file("plot.svg"), AllOf(HasSubstr("<svg"), HasSubstr("slope 0.")));
}

TEST_F(Program, UncertaintyDependsOnTheSeedAndNotOnTheProcessor) {
  const std::string json = succeed(small + "--json").out;
  EXPECT_THAT(json, AllOf(StartsWith("{"), HasSubstr("\"dimension\"")));
  EXPECT_EQ(succeed(small + "--json --backend cpu --threads 1 --isa scalar").out, json);
  EXPECT_NE(succeed(small + "--backend cpu --seed 2").out, succeed(small + "--backend cpu").out);
}

TEST_F(Program, UncertaintyTakesAPicturesWindowButNotItsPrecision) {
  succeed("render --size 4 --center 0.5,0 --span 0.01 --t-max 1 -o calm.png");
  const Result result = succeed("uncertainty --recipe calm.png --count 10 -o plot.png");
  EXPECT_THAT(result.out, AllOf(HasSubstr("0.01 rad in phi"), HasSubstr("in f64,"),
                                HasSubstr("no boundary"), Not(HasSubstr("nan"))));
  EXPECT_THAT(file("plot.png"), StartsWith("\x89PNG"));
}

TEST_F(Program, UncertaintyRefusesWhatItCannotDo) {
  expect_refusal("uncertainty --count 0", {"count", "\"0\"", "from 1 to"});
  expect_refusal("uncertainty --seed 1.5", {"seed", "1.5"});
  expect_refusal("uncertainty --epsilon-range 1e-2:1e-6", {"epsilon-range", "1e-2:1e-6"});
  expect_refusal("uncertainty --epsilon-range 0.1:2", {"epsilon-range", "0.5"});
  expect_refusal("uncertainty --epsilon-range 0.1:0.2", {"epsilon-range", "decade"});
  expect_refusal("uncertainty --center 2,1 --span 1e-27 -o a.png", {"f64x2", "use 0.0001:0.001"});
  expect_refusal("uncertainty -o a.jpg", {"a.jpg", "svg"});
}

TEST_F(Program, AnInterruptedUncertaintyLeavesNoFile) {
  const Result result = shell(
      "chaosmap uncertainty --backend cpu --count 1e9 -o plot.png 2>log & "
      "until grep -qs pendulums log || ! kill -0 $!; do sleep 0.05; done; kill -INT $!; wait $!");
  EXPECT_EQ(result.status, 130);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(files(), ElementsAre("log"));
}

}  // namespace
}  // namespace chaosmap::test
