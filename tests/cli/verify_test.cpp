#include <cstring>

#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string coarse = "render --size 12 --center 2,1 --span 1 --t-max 4 --dt 0.1 ";

TEST_F(Program, VerifyDimsWhatItCannotConfirmAndSavesTheMask) {
  succeed(coarse + "-o plain.bmp --data plain.npy");
  const Result result = succeed(coarse + "--verify -o dim.bmp --data dim.npy --mask mask.npy");
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("confirmed within 1% by rk8 in f64"), HasSubstr("no event")));
  EXPECT_EQ(file("dim.npy"), file("plain.npy"));

  const std::string mask = file("mask.npy");
  ASSERT_THAT(mask, HasSubstr("'|b1'"));
  const std::string plain = file("plain.bmp");
  const std::string dim = file("dim.bmp");
  int dimmed = 0;
  for (std::size_t i = 0; i < 144; ++i) {
    const std::size_t pixel = plain.size() - 3 * (144 - i);
    const bool differs = plain.substr(pixel, 3) != dim.substr(pixel, 3);
    EXPECT_EQ(differs, mask[mask.size() - 144 + i] == 0) << i;
    dimmed += differs ? 1 : 0;
  }
  EXPECT_GT(dimmed, 0);
  EXPECT_LT(dimmed, 144);
}

TEST_F(Program, RefiningIsPartOfTheRecipeAndATraceOfAPixelFollowsIt) {
  const Result result = succeed(coarse + "--refine --tolerance 1e-6 -o map.png --data first.npy");
  EXPECT_THAT(result.err, HasSubstr("and 0 left unconfirmed"));
  succeed("render --recipe map.png --data again.npy");
  const std::string values = file("first.npy");
  EXPECT_EQ(file("again.npy"), values);
  ASSERT_THAT(values, HasSubstr("'<f8'"));

  const std::string traced = succeed("trace --recipe map.png --pixel 11,0").out;
  double stored = 0;
  std::memcpy(&stored, &values[values.size() - sizeof(double) * (144 - 11)], sizeof(double));
  EXPECT_THAT(traced, HasSubstr("rk8 in f64"));
  EXPECT_EQ(std::stod(traced.substr(traced.find("map value") + 9)), stored);
}

TEST_F(Program, RefusesAMaskThatItCannotMake) {
  expect_refusal("render --mask m.npy", {"mask", "--verify"});
  expect_refusal("render --verify --mask m.png", {"m.png", ".npy"});
  expect_refusal("render --verify --mask m.npy --data ./m.npy", {"mask", "also the data"});
  expect_refusal("render --verify --tolerance 0", {"tolerance", "0"});
}

}  // namespace
}  // namespace chaosmap::test
