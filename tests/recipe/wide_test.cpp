#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "helpers.h"
#include "numbers/pair-inl.h"
#include "recipe/decimal.h"
#include "recipe/toml.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using physics::F64x2;
using testing::HasSubstr;

double relative_difference(Wide a, Wide b) { return std::abs((F64x2(a) - F64x2(b)).hi / b.hi); }

/// Up to `most` significant digits, of either sign, and of a size from 1e-40 to 1e40.
std::string random_decimal(Dice& dice, std::size_t most) {
  std::string text = fmt::format("{}{}.", dice.pick({"", "-"}), 1 + dice.below(9));
  for (std::size_t more = dice.below(most); more > 0; --more) {
    text += dice.pick({"0", "0", "1", "4", "5", "9", "9"});  // Long carries, and halves.
  }
  return fmt::format("{}e{}", text, static_cast<int>(dice.below(81)) - 40);
}

TEST(Decimal, HoldsADoubleExactly) {
  EXPECT_EQ(Decimal(-0.1).text(), "-0.1000000000000000055511151231257827021181583404541015625");
  EXPECT_EQ((Decimal(0x1p-1074) * Decimal(0x1p1000) * Decimal(0x1p74)).text(), "1");
}

TEST(Decimal, RoundsToTheFewestDigitsWithinReach) {
  const Decimal x("-9.99649");
  EXPECT_EQ(x.roundest(1e-2).text(), "-10");
  EXPECT_EQ(x.roundest(1e-3).text(), "-9.996");
  EXPECT_EQ(x.roundest(1e-4).text(), "-9.9965");
  EXPECT_EQ(x.roundest(0).text(), "-9.99649");
}

TEST(DecimalProperty, ArithmeticAgreesWithDoubleDoubleAndUndoesItself) {
  Dice dice(5);
  for (int trial = 0; trial < 200; ++trial) {
    const Decimal a(random_decimal(dice, 30));
    const Decimal b(random_decimal(dice, 30));
    SCOPED_TRACE(fmt::format("{} and {}", a.text(), b.text()));
    ASSERT_EQ((a + b - a).text(), b.text());
    ASSERT_EQ((a * b / a).text(), b.text());

    const F64x2 x(a.to_wide());
    const F64x2 y(b.to_wide());
    constexpr double bound = 16 * 0x1p-106;  // Ten roundoffs for the operation, and the operands'.
    ASSERT_LE(relative_difference((a * b).to_wide(), Wide(x * y)), bound);
    ASSERT_LE(relative_difference((a / b).to_wide(), Wide(x / y)), bound);
  }
}

TEST(WideNumber, BothWordsAreTheNearest) {
  // From Python's fractions, with pi by Machin's formula.
  // NOLINTBEGIN(modernize-use-std-numbers)
  const std::map<std::string_view, Wide> numbers = {
      {"0.1", {0x1.999999999999ap-4, -0x1.999999999999ap-58}},
      {"-1/3", {-0x1.5555555555555p-2, -0x1.5555555555555p-56}},
      {"pi", {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53}},
      {"3pi/4", {0x1.2d97c7f3321d2p+1, 0x1.a79394c9e8a0ap-54}},
      {"123.456deg", {0x1.13cda86ccdd88p+1, -0x1.b7d630054112ap-53}},
      {"0.7%", {0x1.cac083126e979p-8, -0x1.5810624dd2f1bp-63}},
      {"2.7182818284590452353602874713526624977", {0x1.5bf0a8b145769p+1, 0x1.4d57ee2b1013ap-53}},
      {"1.7e308", {0x1.e42d130773b76p+1023, 0x1.39d6ccc86ddb8p+969}},
      {"1e-280pi", {0x1.6cf807250729ep-929, 0x1.c469466bd3ef9p-983}},
      {"1e-320/3e-320", {0x1.5555555555555p-2, 0x1.5555555555555p-56}},
      {"2+1e-22", {0x1.0000000000000p+1, 0x1.e392010175ee6p-74}},
      {"-pi-0.01", {-0x1.93676358bdb2dp+1, 0x1.f430fc2cd0a82p-54}},
      {"pi-3.141592653589793", {0x1.12edbfe997f88p-52, -0x1.658a05efc14dcp-106}}};
  // NOLINTEND(modernize-use-std-numbers)
  for (const auto& [text, value] : numbers) EXPECT_EQ(parse_wide(text), value) << text;
}

TEST(WideNumber, DoesNotDependOnTheSpelling) {
  EXPECT_EQ(parse_wide("180deg"), parse_wide("pi"));
  EXPECT_EQ(parse_wide("-60°"), parse_wide("-pi/3"));
  EXPECT_EQ(parse_wide("0.3/0.1"), Wide{3});
  EXPECT_EQ(parse_wide("0e99999999999999999999"), Wide{});
  EXPECT_EQ(parse_wide(fmt::format("0.{:3>100000}", "")), parse_wide("1/3"));
  EXPECT_EQ(parse_wide(fmt::format("0.{:0>100000}e+099999", 1)), parse_wide("0.1"));
}

TEST(WideNumber, IsRefusedWhereADoubleIs) {
  for (const char* text : {"1e999", "1e-200/1e200", "1+1e-999", "1e308+1e308"}) {
    EXPECT_THAT(refusal(parse_wide, text), HasSubstr("too large or too small")) << text;
  }
  EXPECT_THAT(refusal(parse_wide, "1/0"), HasSubstr("divide by zero"));
}

TEST(WideNumber, PrintsAsItWasTyped) {
  for (const char* text : {"0", "0.3", "-1200", "0.0001", "1.5e-22", "-2.5e300",
                           "2.1000000000000000000000000000003"}) {
    EXPECT_EQ(format_wide(parse_wide(text)), text);
  }
  EXPECT_EQ(format_wide(parse_wide("pi")), "3.1415926535897932384626433832795");
}

TEST(WideNumberProperty, SurvivesPrinting) {
  Dice dice(6);
  for (int trial = 0; trial < 200; ++trial) {
    const Wide short_one = parse_wide(random_decimal(dice, 30));
    ASSERT_EQ(parse_wide(format_wide(short_one)), short_one);
    const Wide long_one = parse_wide(random_decimal(dice, 50));
    ASSERT_LE(relative_difference(parse_wide(format_wide(long_one)), long_one), 0x1p-104);
  }
}

TEST(WideRange, MayBeNarrowerThanADoubleIfItIsAWindow) {
  const Recipe recipe = recipe_of({{"x-range", "2-1e-22 : 2.0000000000000000000003"}});
  EXPECT_EQ(recipe.wide_range("x-range"), (WideRange{{2, -1e-22}, {2, 3e-22}}));
  EXPECT_EQ(recipe.range("x-range"), (Range{2, 2}));

  const auto set = [](const char* key, const char* text) { recipe_of({{key, text}}); };
  EXPECT_THAT(refusal(set, "y-range", "2+2e-22:2+1e-22"), HasSubstr("reversed"));
  EXPECT_THAT(refusal(set, "y-range", "pi:180deg"), HasSubstr("empty"));
  EXPECT_THAT(refusal(set, "color-range", "2:2+1e-22"), HasSubstr("empty"));
}

TEST(WideRecipe, KeepsEveryDigitThroughToml) {
  const Wide number = {2, 1e-28};
  for (const char* quote : {"", "\""}) {
    const std::string text = fmt::format("{0}2.{1:0>28}{0}", quote, 1);
    const Recipe recipe = parse_toml(
        fmt::format("alpha = {0}\ncenter = [{0}, 2 + 1e-28]\nspan = {0}", text), "typed.toml");
    const Recipe again = parse_toml(format_recipe(recipe), "written.toml");
    EXPECT_EQ(again.wide_number("alpha"), number);
    EXPECT_EQ(again.wide_number("span"), number);
    EXPECT_EQ(again.wide_point("center"), (WidePoint{number, number}));
  }
}

}  // namespace
}  // namespace chaosmap::test
