#include "recipe/settings.h"

#include <gmock/gmock.h>

#include "helpers.h"
#include "recipe/text.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

const Setting& setting_named(std::string_view key) { return pendulum_schema().find(key); }

using testing::HasSubstr;

std::string canonical(std::string_view key, std::string_view value) {
  return canonical_value(pendulum_schema().find(key), value);
}

TEST(Settings, EveryNameAndAliasLeadsToItsOwnRow) {
  for (const Setting& setting : pendulum_schema().settings()) {
    EXPECT_EQ(&pendulum_schema().find(setting.name), &setting) << setting.name;
    for (const auto alias : setting.aliases)
      EXPECT_EQ(&pendulum_schema().find(alias), &setting) << alias;
    for (const auto rival : setting.instead_of)
      EXPECT_EQ(pendulum_schema().find(rival).name, rival);
  }
}

TEST(Settings, DefaultsAreCanonical) {
  for (const Setting& setting : pendulum_schema().settings()) {
    if (setting.default_text.empty()) continue;
    EXPECT_EQ(canonical_value(setting, setting.default_text), setting.default_text);
  }
}

TEST(Settings, PresetsHoldCanonicalValues) {
  for (const Preset& preset : pendulum_schema().system().presets) {
    const Recipe recipe = recipe_of({{"preset", preset.name}});
    for (const Preset::Entry& entry : preset.entries) {
      const std::string value = recipe.text(entry.setting);
      EXPECT_EQ(canonical(entry.setting, value), value);
    }
  }
}

TEST(Settings, APaletteIsANameOrColoursAndMayBeReversed) {
  EXPECT_EQ(canonical("palette", "Grey_R"), "gray_r");
  EXPECT_EQ(canonical("palette", "#000, C82800 30%, White"), "#000000,#c82800@0.3,#ffffff");
  EXPECT_EQ(canonical("palette", "#000,#f008@0.7,transparent_r"),
            "transparent,#ff000088@0.3,#000000");
  EXPECT_EQ(canonical("palette", "picture:2x1:FF000000ff00_r"), "picture:2x1:00ff00ff0000");
  EXPECT_EQ(canonical("colour-never", "#0000"), "transparent");
  EXPECT_EQ(parse_toml(R"(palette = ["#000", "red"])", "x").text("palette"), "#000000,#ff0000");
  for (const auto& [text, cause] : {std::pair{"magam_r", "did you mean magma?"},
                                    {"#000", "two colours"},
                                    {"255,128,100", "no colour"},
                                    {"#000@0.5,#fff@0.4", "in order"},
                                    {"#000,#fff@30", "from 0 to 1"},
                                    {"picture:2x2:ff0000", "damaged"},
                                    {"picture:321x1:", "320"},
                                    {"../fire.map", "is a path"}}) {
    EXPECT_THAT(refusal(canonical, "palette", text), HasSubstr(cause));
  }
}

TEST(Settings, KeysMayBeSpelledFreely) {
  for (const char* key : {"t-max", "T_MAX", " t max ", "--t-max"}) {
    EXPECT_EQ(pendulum_schema().find(key).name, "t-max") << key;
  }
  EXPECT_EQ(pendulum_schema().find("Colour_Range").name, "color-range");
}

TEST(Settings, CanonicalValuesAreAsciiAndKeepTheirDigits) {
  EXPECT_EQ(canonical("theta", " \u22123 Π / 4"), "-3pi/4");
  EXPECT_EQ(canonical("x-range", "1.500000000000000000001 : 120°"),
            "1.500000000000000000001:120deg");
  EXPECT_EQ(canonical("center", "(1, 2.0)"), "1,2.0");
  EXPECT_EQ(canonical("size", "31 × 17"), "31x17");
  EXPECT_EQ(canonical("samples", "4.0"), "4");
  EXPECT_EQ(canonical("annotate", "Yes"), "true");
  EXPECT_EQ(canonical("precision", "Double"), "f64");
  EXPECT_EQ(canonical("x", "THETA1"), "theta");
  EXPECT_EQ(canonical("dt", "Auto"), "auto");
}

TEST(Settings, AnAxisIsAnyNumberOfTheStartOrThePendulum) {
  EXPECT_THAT(refusal(canonical, "y", "t-max"),
              HasSubstr("theta, phi, theta2, alpha, p-theta, p1, beta, omega2, p-phi, p2, m1, m2, "
                        "l1, l2, g, damping, "
                        "drive-x, drive-y, drive-frequency or energy"));
  EXPECT_EQ(canonical("x", "omega1"), "alpha");
  EXPECT_EQ(canonical("y", "Drive_Frequency"), "drive-frequency");
  EXPECT_EQ(canonical("map", "energy error"), "energy-error");
}

TEST(Settings, OnlyAShareMayBeAPercentage) {
  EXPECT_EQ(recipe_of({{"tolerance", "1 %"}}).number("tolerance"), 0.01);
  EXPECT_THAT(refusal(canonical, "span", "50%"), HasSubstr("percentage"));
  EXPECT_THAT(refusal(canonical, "size", "200%"), HasSubstr("percentage"));
}

TEST(Settings, LimitsAreInclusive) {
  struct Edge {
    const char* key;
    const char* inside;
    const char* outside;
  };
  for (const auto& [key, inside, outside] : std::vector<Edge>{{"m1", "1e-9", "9e-10"},
                                                              {"l2", "1e9", "1.1e9"},
                                                              {"g", "0", "1e-10"},
                                                              {"g", "1e-9", "-1"},
                                                              {"omega2", "-1e6", "-1000001"},
                                                              {"samples", "16", "17"},
                                                              {"samples", "1", "0"},
                                                              {"dt", "1e-30", "0"},
                                                              {"span", "1e9", "2e9"},
                                                              {"span", "1e-40", "9e-41"},
                                                              {"damping", "0", "1e-10"},
                                                              {"drive-frequency", "0", "-1"},
                                                              {"tolerance", "100%", "101%"},
                                                              {"x-range", "0:1e9", "0:2e9"},
                                                              {"y-range", "-1e9:0", "-2e9:0"},
                                                              {"center", "0,1e9", "0,2e9"}}) {
    EXPECT_EQ(canonical(key, inside), inside);
    EXPECT_THAT(refusal(canonical, key, outside), HasSubstr("must be")) << key;
  }
}

TEST(Settings, RefusalsNameTheSettingTheValueAndTheWayOut) {
  EXPECT_EQ(refusal(canonical, "M1", "-2"),
            R"(m1 "-2": must be positive, from 1e-09 to 1e+09; the default is 1)");
  EXPECT_EQ(refusal(canonical, "model", "Rod"),
            R"(model "Rod": must be point, rods or tutorial; did you mean rods?)");
  EXPECT_EQ(refusal(canonical, "precision", "half"),
            R"(precision "half": must be auto, f32, f64 or f64x2)");
  EXPECT_EQ(refusal(canonical, "dt", "atuo"), R"(dt "atuo": did you mean auto?)");
  EXPECT_THROW(canonical("epsilon", "auto"), InvalidSetting);
  EXPECT_EQ(refusal(setting_named, "tmax"), R"(unknown setting "tmax"; did you mean t-max?)");
  EXPECT_EQ(refusal(setting_named, "friction"), R"(unknown setting "friction"; see --help)");
}

TEST(Settings, AValueThatPeopleHaveAReasonToTrySaysWhatToDoInstead) {
  EXPECT_THAT(refusal(canonical, "g", "-9.81"), HasSubstr("leave out the minus sign"));
  EXPECT_THAT(refusal(canonical, "damping", "-0.1"), HasSubstr("leave out the minus sign"));
  EXPECT_THAT(refusal(canonical, "m2", "0"), HasSubstr("1e-5 times m1"));
  EXPECT_THAT(refusal(canonical, "m1", "0g"), HasSubstr("a hundredth of m2"));
  EXPECT_THAT(refusal(canonical, "l2", "0"), HasSubstr("make m2 1e-5 times m1"));
  EXPECT_THAT(refusal(canonical, "epsilon", "0"), HasSubstr("--map lyapunov"));
  EXPECT_THAT(refusal(canonical, "t-max", "-5"), HasSubstr("negate its start rates"));
}

TEST(Settings, NoSettingTakesAnEmptyValue) {
  for (const Setting& setting : pendulum_schema().settings()) {
    EXPECT_THROW(canonical_value(setting, ""), InvalidSetting) << setting.name;
  }
}

TEST(Settings, PlaceholdersShowWhatToType) {
  EXPECT_EQ(placeholder(pendulum_schema().find("model")), "point|rods|tutorial");
  EXPECT_EQ(placeholder(pendulum_schema().find("x")), "NAME");
  EXPECT_EQ(placeholder(pendulum_schema().find("x-range")), "LO:HI");
  EXPECT_EQ(placeholder(pendulum_schema().find("dt")), "auto|NUMBER");
}

TEST(Suggest, FindsTheNearestCandidateOrNone) {
  const std::vector<std::string> words = {"render", "devices", "theta", "theta2", "dt"};
  EXPECT_EQ(closest("rendr", words), "render");
  EXPECT_EQ(closest("DEVICE", words), "devices");
  EXPECT_EQ(closest("td", words), "dt");
  EXPECT_EQ(closest("thetta2", words), "theta2");
  EXPECT_EQ(closest("bench", words), std::nullopt);
  EXPECT_EQ(closest("", words), std::nullopt);
}

}  // namespace
}  // namespace chaosmap::test
