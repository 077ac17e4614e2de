#include "recipe/recipe.h"

#include <gmock/gmock.h>

#include <numbers>

#include "helpers.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using std::numbers::pi;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Recipe, DefaultsAnswerButDoNotCountAsGiven) {
  const Recipe recipe = recipe_of({{"Omega1", "2"}, {"m1", "1"}});
  EXPECT_TRUE(recipe.has("alpha"));
  EXPECT_TRUE(recipe.has("m1"));
  EXPECT_FALSE(recipe.has("g"));
  EXPECT_EQ(recipe.number("alpha"), 2);
  EXPECT_EQ(recipe.number("g"), 9.81);
  EXPECT_EQ(recipe.number("span"), 2 * pi);
  EXPECT_EQ(recipe.integer("samples"), 1);
  EXPECT_EQ(recipe.range("y-range"), (Range{-pi, pi}));
  EXPECT_EQ(recipe.point("center"), (Point{0, 0}));
  EXPECT_EQ(recipe.size("size"), (Size{1024, 1024}));
  EXPECT_FALSE(recipe.flag("annotate"));
  EXPECT_TRUE(recipe.is_auto("dt"));
}

TEST(Recipe, ASettingMayBeRepeatedButNotContradicted) {
  Recipe recipe = recipe_of({{"theta", "pi"}, {"theta1", "π"}});
  EXPECT_THAT([&] { recipe.set("THETA", "2"); },
              ThrowsMessage<InvalidSetting>(HasSubstr(R"(already given as "pi")")));
}

TEST(Recipe, RivalsCannotShareALayer) {
  EXPECT_THAT([] { recipe_of({{"phi", "1"}, {"theta2", "1"}}); },
              ThrowsMessage<InvalidSetting>(AllOf(HasSubstr("phi"), HasSubstr("theta2"))));
  EXPECT_THROW(recipe_of({{"omega2", "1"}, {"beta", "1"}}), InvalidSetting);
  EXPECT_THROW(recipe_of({{"span", "1"}, {"y-range", "0:1"}}), InvalidSetting);
  EXPECT_THROW(recipe_of({{"x-range", "0:1"}, {"centre", "0,1"}}), InvalidSetting);
}

TEST(Override, ReplacesWhatItNamesAndItsRival) {
  const Recipe recipe = layered(recipe_of({{"m1", "2"}, {"m2", "3"}, {"beta", "1"}}),
                                recipe_of({{"m1", "5"}, {"omega2", "4"}}));
  EXPECT_EQ(recipe.text("m1"), "5");
  EXPECT_EQ(recipe.text("m2"), "3");
  EXPECT_EQ(recipe.text("omega2"), "4");
  EXPECT_FALSE(recipe.has("beta"));
}

TEST(Override, SpanAloneKeepsTheCenterAndCenterAloneTheWidth) {
  const Recipe ranges = recipe_of({{"x-range", "1:3"}, {"y-range", "-2:-1"}});

  const Recipe zoomed = layered(ranges, recipe_of({{"span", "0.5"}}));
  EXPECT_EQ(zoomed.point("center"), (Point{2, -1.5}));
  EXPECT_EQ(zoomed.number("span"), 0.5);
  EXPECT_FALSE(zoomed.has("x-range") || zoomed.has("y-range"));

  const Recipe moved = layered(ranges, recipe_of({{"center", "5,6"}}));
  EXPECT_EQ(moved.point("center"), (Point{5, 6}));
  EXPECT_EQ(moved.number("span"), 2);
}

TEST(Override, OneRangeKeepsTheExtentOfTheOtherAxis) {
  const Recipe window = recipe_of({{"center", "1,2"}, {"span", "4"}, {"size", "200x100"}});

  const Recipe across = layered(window, recipe_of({{"x-range", "0:1"}}));
  EXPECT_EQ(across.range("x-range"), (Range{0, 1}));
  EXPECT_EQ(across.range("y-range"), (Range{1, 3}));
  EXPECT_FALSE(across.has("center") || across.has("span"));

  EXPECT_EQ(layered(window, recipe_of({{"y-range", "0:1"}})).range("x-range"), (Range{-1, 3}));
}

TEST(Override, AnAxisDisplacesOnlyTheLowerLayersFixedValue) {
  const Recipe fixed = recipe_of({{"phi", "1"}});
  EXPECT_FALSE(layered(fixed, recipe_of({{"y", "phi"}})).has("phi"));
  EXPECT_FALSE(layered(fixed, recipe_of({{"preset", "classic"}})).has("phi"));
  // These two contradictions stay, for the plan to refuse.
  EXPECT_TRUE(layered(blank_recipe(), recipe_of({{"y", "phi"}, {"phi", "1"}})).has("phi"));
  EXPECT_TRUE(layered(recipe_of({{"y", "phi"}}), fixed).has("phi"));
}

TEST(Preset, LiesBeneathItsOwnLayerAndAboveTheLowerOne) {
  EXPECT_EQ(recipe_of({{"preset", "classic"}, {"model", "point"}}).text("model"), "point");
  EXPECT_EQ(recipe_of({{"model", "point"}, {"preset", "classic"}}).text("model"), "point");

  const Recipe recipe = layered(recipe_of({{"model", "point"}, {"flip", "upper"}}),
                                recipe_of({{"preset", "Classic"}, {"flip", "lower"}}));
  EXPECT_EQ(recipe.text("model"), "rods");
  EXPECT_EQ(recipe.text("flip"), "lower");
  EXPECT_EQ(recipe.text("y"), "theta2");
  EXPECT_TRUE(recipe.has("palette"));
}

TEST(Preset, ClassicRunsForTenThousandNaturalTimes) {
  const Recipe classic = recipe_of({{"preset", "classic"}});
  EXPECT_EQ(classic.text("t-max"), "3192.75");
  EXPECT_EQ(layered(classic, recipe_of({{"l1", "4"}, {"g", "1"}})).number("t-max"), 20000);
  EXPECT_EQ(layered(classic, recipe_of({{"g", "0"}})).number("t-max"), 30);
}

TEST(Resolved, LastsUntilASettingThatDecidesValuesChanges) {
  Recipe recipe = recipe_of({{"l1", "2"}});
  recipe.record_resolved("dt", "0.0125");
  recipe.record_resolved("palette", "ember");

  const Recipe recoloured = layered(recipe, recipe_of({{"palette", "magma"}, {"g", "9.81"}}));
  EXPECT_EQ(recoloured.resolved("dt"), "0.0125");
  EXPECT_EQ(recoloured.resolved("palette"), std::nullopt);
  EXPECT_EQ(layered(blank_recipe(), recipe).resolved("dt"), "0.0125");
  EXPECT_EQ(layered(recipe, recipe_of({{"l1", "3"}})).resolved("dt"), std::nullopt);
}

TEST(Resolved, RecordingOneValueDoesNotReviveStaleOnes) {
  Recipe recipe = blank_recipe();
  recipe.record_resolved("dt", "0.01");
  recipe.set("l1", "0.02");
  recipe.record_resolved("precision", "f32");
  EXPECT_EQ(recipe.resolved("precision"), "f32");
  EXPECT_EQ(recipe.resolved("dt"), std::nullopt);
}

TEST(Fingerprint, TellsRivalsApartAtTheirDefaults) {
  EXPECT_EQ(recipe_of({{"beta", "0"}}).fingerprint(), blank_recipe().fingerprint());
  EXPECT_NE(recipe_of({{"omega2", "0"}}).fingerprint(), blank_recipe().fingerprint());
}

TEST(Fingerprint, CountsRefiningButNotVerifying) {
  EXPECT_EQ(recipe_of({{"verify", "true"}}).fingerprint(), blank_recipe().fingerprint());
  EXPECT_NE(recipe_of({{"refine", "true"}}).fingerprint(), blank_recipe().fingerprint());
}

TEST(Fingerprint, StaysWhatSavedPicturesHold) {
  // FNV-1a of the empty string, and of "l1=2\nmodel=rods".
  EXPECT_EQ(blank_recipe().fingerprint(), "cbf29ce484222325");
  EXPECT_EQ(recipe_of({{"model", "rods"}, {"l1", "2"}}).fingerprint(), "05089af9410d7e83");
}

}  // namespace
}  // namespace chaosmap::test
