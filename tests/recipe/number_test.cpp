#include "recipe/number.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <map>
#include <numbers>

#include "helpers.h"

namespace chaosmap::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

std::uint64_t bits(double value) { return std::bit_cast<std::uint64_t>(value); }

TEST(Number, ReadsEveryWayOfWritingOne) {
  const std::map<std::string_view, double> numbers = {{"2.5", 2.5},
                                                      {"1e-3", 1e-3},
                                                      {"1E+3", 1e3},
                                                      {"+2", 2},
                                                      {".5", 0.5},
                                                      {"5.", 5},
                                                      {"007", 7},
                                                      {"1/3", 1.0 / 3},
                                                      {"pi", pi},
                                                      {"PI", pi},
                                                      {"π", pi},
                                                      {"-pi/2", -pi / 2},
                                                      {"3pi/4", 3 * pi / 4},
                                                      {"2*pi", 2 * pi},
                                                      {"pi*3/4", 3 * pi / 4},
                                                      {"3/4*pi", 3 * pi / 4},
                                                      {"1e1pi", 10 * pi},
                                                      {"\u22122π", -2 * pi},
                                                      {" - 3 Pi / 4\t", -3 * pi / 4},
                                                      {"2 rad", 2},
                                                      {"pi/2 radians", pi / 2}};
  for (const auto& [text, value] : numbers) EXPECT_EQ(parse_number(text), value) << text;
}

TEST(Number, RightAnglesInDegreesAreExact) {
  EXPECT_EQ(parse_number("180deg"), pi);
  EXPECT_EQ(parse_number("-90°"), -pi / 2);
  EXPECT_EQ(parse_number("360 Degrees"), 2 * pi);
  EXPECT_DOUBLE_EQ(parse_number("120deg"), 2 * pi / 3);
}

TEST(Number, MayHaveOneOffsetWithItsOwnSign) {
  EXPECT_DOUBLE_EQ(parse_number("pi-0.01"), pi - 0.01);
  EXPECT_DOUBLE_EQ(parse_number("-180° + 1e-2"), 0.01 - pi);
  EXPECT_EQ(parse_number("-1/2-1"), -1.5);
  EXPECT_EQ(parse_number("1e+1-1e-1"), 9.9);
  EXPECT_EQ(parse_number("1.00000000000000000001-1"), 1e-20);
  for (const char* text : {"1-", "1+2+3", "1--2", "1-pi", "1-1/2", "90-1deg", "1e - 3"}) {
    EXPECT_THAT(refusal(parse_number, text), HasSubstr("expected a finite number")) << text;
  }
}

TEST(Number, RefusesWhatIsNotOne) {
  for (const char* text :
       {"",     " ",         "-",       ".",      "e3",  "1e",      "1e+",  "nan",
        "inf",  "-infinity", "0x10",    "1.2.3",  "1 2", "1 e3",    "--1",  "+-1",
        "2x",   "pie",       "pi2",     "2*",     "2*3", "1/",      "1/-2", "1/2/3",
        "1/pi", "3/4pi",     "pi/2*pi", "pi deg", "deg", "1deg rad"}) {
    EXPECT_THAT(refusal(parse_number, text), HasSubstr("expected a finite number")) << text;
  }
}

TEST(Number, RefusesWhatADoubleCannotHold) {
  for (const char* text : {"1e999", "1e-999", "1e308pi", "1e200/1e-200", "1e-200/1e200"}) {
    EXPECT_THAT(refusal(parse_number, text), HasSubstr("too large or too small")) << text;
  }
  EXPECT_THAT(refusal(parse_number, "pi/0.0"), HasSubstr("divide by zero"));
}

TEST(Number, ADecimalCommaGetsAdvice) {
  EXPECT_THAT(refusal(parse_number, "9,81"), HasSubstr("decimal point"));
}

TEST(Number, TheFormKeepsEveryDigit) {
  const NumberForm form = parse_number_form("-1.00000000000000000000000001 π / 3e0");
  EXPECT_TRUE(form.negative);
  EXPECT_EQ(form.numerator, "1.00000000000000000000000001");
  EXPECT_EQ(form.denominator, "3e0");
  EXPECT_EQ(form.unit, NumberForm::Unit::pi);
}

TEST(NumberProperty, EveryFiniteDoubleSurvivesPrinting) {
  Dice dice(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const auto value = std::bit_cast<double>(dice.bits());
    if (!std::isfinite(value)) continue;
    ASSERT_EQ(bits(parse_number(fmt::to_string(value))), bits(value)) << value;
  }
}

TEST(NumberProperty, AnyJumbleIsRefusedOrIsFiniteAndNegatesExactly) {
  Dice dice(2);
  int accepted = 0;
  for (int trial = 0; trial < 10000; ++trial) {
    std::string text(dice.pick({"0", "3", "17", ".", "pi"}));
    for (std::size_t more = dice.below(5); more > 0; --more) {
      text += dice.pick(
          {"0", "7", "308", ".", "e", "e-", "/", "*", "π", "°", " ", "-", "+", "%", "\xcf"});
    }
    if (refusal(parse_number, text) != "accepted") continue;
    ++accepted;
    const double value = parse_number(text);
    ASSERT_TRUE(std::isfinite(value)) << text;
    const Wide wide = parse_wide(text);
    // Two decimals, pi and three operations each round once.
    ASSERT_NEAR(wide.hi, value, 6 * 0x1p-53 * std::abs(value) + 0x1p-1074) << text;

    NumberForm opposite = parse_number_form("-" + text);
    if (opposite.offset.empty()) {
      ASSERT_EQ(bits(to_double(opposite)), bits(-value)) << text;
    } else if (opposite.offset.starts_with('-')) {
      opposite.offset.erase(0, 1);
    } else {
      opposite.offset.insert(0, 1, '-');
    }
    ASSERT_EQ(to_wide(opposite), (Wide{-wide.hi, -wide.lo})) << text;
  }
  EXPECT_GT(accepted, 1000);
}

}  // namespace
}  // namespace chaosmap::test
