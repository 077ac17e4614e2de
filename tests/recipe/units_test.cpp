#include "recipe/units.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <vector>

#include "helpers.h"
#include "recipe/toml.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string kept_as(std::string_view key, std::string_view value) {
  return canonical_value(pendulum_schema().find(key), value);
}

TEST(Units, ANumberHasTheBitsOfItsValueInSiAndKeepsThemInARecipe) {
  struct Case {
    const char *key, *typed, *in_si;
  };
  for (const auto& [key, typed, in_si] : std::vector<Case>{
           {"l1", "9.1cm", "0.091"},
           {"l1", "1m", "1"},
           {"l1", "91 mm", "0.091"},
           {"l2", "12 Inches", "0.3048"},
           {"l2", "1/2in", "0.0254/2"},
           {"l2", "2 FT", "0.6096"},
           {"drive-y", "-250 µm", "-0.00025"},
           {"l1", "1.00000000000000000000000000001cm", "0.0100000000000000000000000000001"},
           {"m1", "100g", "0.1"},
           {"m2", "1.5 Kg", "1.5"},
           {"m2", "16oz", "0.45359237"},
           {"m2", "1 lb", "0.45359237"},
           {"t-max", "10s", "10"},
           {"t-max", "1.5 Min", "90"},
           {"t-max", "1h", "3600"},
           {"dt", "0.7ms", "0.0007"},
           {"theta", "1/4 turn", "pi/2"},
           {"theta", "1 degree", "1deg"},
           {"epsilon", "1mrad", "0.001"},
           {"alpha", "300deg/s", "300deg"},
           {"alpha", "300 °/s", "300deg"},
           {"beta", "2pi rad s⁻¹", "2pi"},
           {"omega2", "-60 RPM", "-2pi"},
           {"drive-frequency", "50Hz", "100pi"},
           {"drive-frequency", "0.05 kHz", "100pi"},
           {"g", "9.81 m/s²", "9.81"},
           {"g", "9.81 m s^-2", "9.81"},
           {"g", "1.62m/s**2", "1.62"},
           {"g", "981cm/s2", "9.81"},
           {"g", "32 ft/s^2", "9.7536"},
           {"damping", "0.05 N m s", "0.05"},
           {"damping", "0.05 N·m·s/rad", "0.05"},
           {"damping", "5 mN m s", "0.005"},
           {"l1", "sqrt(0.01) cm", "0.001"},
       }) {
    // No case is for drive-x, so with that as an axis each is written out.
    const Recipe read = parse_toml(fmt::format("x = drive-x\n{} = {}", key, typed), "typed");
    for (const Recipe& recipe : {read, parse_toml(format_recipe(read), "written")}) {
      EXPECT_EQ(recipe.number(key), parse_number(in_si)) << typed;
      EXPECT_EQ(recipe.wide_number(key), parse_wide(in_si)) << typed;
    }
  }
  EXPECT_EQ(parse_number("9.1cm"), 0.091);
  EXPECT_NEAR(parse_number("300deg/s"), 5.236, 5e-4);
  EXPECT_NEAR(parse_number("50Hz"), 314.159, 5e-4);
}

TEST(Units, OneOfTheWrongKindIsNamedWithTheRightKind) {
  EXPECT_EQ(refusal(kept_as, "l1", "10 s"),
            R"(l1 "10 s": s is for a time, and this is a length; use m, cm, mm, in or ft)");
  EXPECT_THAT(refusal(kept_as, "t-max", "2m"), AllOf(HasSubstr("a length"), HasSubstr("min")));
  EXPECT_THAT(refusal(kept_as, "g", "1g"), AllOf(HasSubstr("a mass"), HasSubstr("m/s^2")));
  EXPECT_THAT(refusal(kept_as, "theta", "5Hz"), AllOf(HasSubstr("Hz is"), HasSubstr("an angle")));
  EXPECT_THAT(refusal(kept_as, "l1", "1turn"), HasSubstr("an angle"));
  EXPECT_THAT(refusal(kept_as, "threshold", "1cm"), HasSubstr("plain number"));
  EXPECT_THAT(refusal(kept_as, "color-range", "1m:2m"), HasSubstr("plain number"));
  EXPECT_THAT(refusal(kept_as, "samples", "2s"), HasSubstr("whole number"));
  EXPECT_THAT(refusal(kept_as, "size", "1km"), HasSubstr("whole pixels"));
  EXPECT_THAT(refusal(kept_as, "m1", "2 stone"), HasSubstr("kg, g, lb or oz"));
}

TEST(Units, WhatHasTwoReadingsIsRefused) {
  for (const char* mega : {"1Mm", "1MM", "1Mg", "1Ms", "1 Mrad", "1 MN m s"}) {
    EXPECT_THAT(refusal(parse_number, mega), HasSubstr("mega")) << mega;
  }
  EXPECT_THAT(refusal(kept_as, "l1", "1Mm"), HasSubstr("write mm"));
  for (const char* rate : {"1mHz", "1MHz", "1mhz", "5/s"}) {
    EXPECT_THROW(kept_as("drive-frequency", rate), InvalidSetting) << rate;
  }
  EXPECT_THAT(refusal(kept_as, "drive-frequency", "100pi Hz"), HasSubstr("pi in it already"));
  EXPECT_THROW(kept_as("l1", "10cm+1"), InvalidSetting);
  EXPECT_THAT(refusal(kept_as, "x-range", "10:50Hz"), HasSubstr("give each its unit"));
  EXPECT_THAT(refusal(kept_as, "x-range", "5:20cm"), HasSubstr("give each its unit"));
  EXPECT_EQ(kept_as("x-range", "0 : 20 CM"), "0:20cm");
  EXPECT_EQ(kept_as("x-range", "0.5:2 m"), "0.5:2m");
}

TEST(Units, SavedRecipesMayHaveDegreesOrRadiansOnAnyNumber) {
  EXPECT_EQ(kept_as("l1", "90 Degrees"), "90degrees");
  EXPECT_EQ(kept_as("alpha", "300°"), "300deg");
  EXPECT_EQ(kept_as("threshold", "1 rad + 1"), "1rad+1");
  EXPECT_EQ(kept_as("samples", "2rad"), "2");
  EXPECT_EQ(kept_as("center", "[1deg, 2]"), "1deg,2");
  EXPECT_EQ(kept_as("x-range", "-180:180deg"), "-180:180deg");
}

TEST(Units, LimitsHoldInSi) {
  EXPECT_THAT(refusal(kept_as, "drive-frequency", "200kHz"), HasSubstr("must be"));
  EXPECT_THAT(refusal(parse_number, "1e308km"), HasSubstr("too large"));
  EXPECT_THAT(refusal(parse_number, "1e99999999999cm"), HasSubstr("too large"));
}

TEST(Roots, HaveEveryDigit) {
  // From Python's decimal module.
  EXPECT_EQ(parse_wide("sqrt(2)"),
            parse_wide("1.4142135623730950488016887242096980785696718753769"));
  for (const char* half :
       {"1/sqrt(2)", "sqrt(2)/2", "√2/2", "SQRT( 1/2 )", "0.5*sqrt(2)", ".5√2"}) {
    EXPECT_EQ(parse_wide(kept_as("theta", half)),
              parse_wide("0.70710678118654752440084436210484903928483593768847"))
        << half;
  }
  EXPECT_EQ(parse_wide("pi*sqrt(4)"), parse_wide("2pi"));
  EXPECT_EQ(parse_wide("sqrt(0)"), Wide{});
  EXPECT_EQ(kept_as("center", "(sqrt(1/2), √(3))"), "sqrt(1/2),sqrt(3)");
}

TEST(Roots, OfAnyWholeNumberAreCorrectlyRounded) {
  Dice dice(3);
  for (int trial = 0; trial < 100; ++trial) {
    const std::uint64_t whole = dice.bits() >> (11 + dice.below(50));
    // IEEE 754 asks the same of std::sqrt, and a double holds these exactly.
    ASSERT_EQ(parse_number(fmt::format("sqrt({})", whole)), std::sqrt(static_cast<double>(whole)));
  }
}

TEST(Roots, AreRefusedWhereThereIsNone) {
  for (const char* text : {"sqrt(-1)", "sqrt()", "sqrt(2", "sqrt2)", "sqrt(1/0)", "1/sqrt(0)",
                           "sqrt(1e999)", "sqrt(1e-320)", "1/2sqrt(2)", "sqrt(2cm)"}) {
    EXPECT_THROW(parse_number(text), BadValue) << text;
  }
}

}  // namespace
}  // namespace chaosmap::test
