#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "helpers.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

/// The settings of the window that the recipe holds, as `name=text`.
std::string window_of(const Recipe& recipe) {
  std::string all;
  for (const char* name : {"x-range", "y-range", "x-scale", "y-scale", "center", "span"}) {
    if (!recipe.has(name)) continue;
    all.append(all.empty() ? "" : " ").append(name).append("=").append(recipe.text(name));
  }
  return all;
}

std::string after(const Recipe& lower,
                  std::initializer_list<std::pair<std::string_view, std::string_view>> overrides) {
  return window_of(layered(lower, recipe_of(overrides)));
}

TEST(Window, IsRestatedInDoublesWhereTheyResolveIt) {
  // As Python's floats have (0.1 + 0.2) / 2, 0.3 - 0.1 and 0.1 + 0.4 / 2.
  const Recipe ranges = recipe_of({{"x-range", "0.1:0.3"}, {"y-range", "0.1:0.2"}});
  EXPECT_EQ(after(ranges, {{"span", "1"}}), "center=0.2,0.15000000000000002 span=1");
  EXPECT_EQ(after(ranges, {{"center", "0,0"}}), "center=0,0 span=0.19999999999999998");
  EXPECT_EQ(after(recipe_of({{"center", "0.1,0"}, {"span", "0.4"}}), {{"y-range", "0:1"}}),
            "x-range=-0.1:0.30000000000000004 y-range=0:1");
}

TEST(Window, KeepsEveryDigitWhereTheyDoNot) {
  const Recipe wide = recipe_of({{"x-range", "0.1:0.3"}, {"y-range", "0.1:0.2"}});
  EXPECT_EQ(after(wide, {{"span", "1e-20"}}), "center=0.2,0.15 span=1e-20");

  const Recipe deep = recipe_of({{"x-range", "2.1+1e-28:2.1+4e-28"}, {"y-range", "-1-2e-22:-1"}});
  EXPECT_EQ(after(deep, {{"span", "1"}}),
            "center=2.10000000000000000000000000025,-1.0000000000000000000001 span=1");
  EXPECT_EQ(after(deep, {{"center", "0,0"}}), "center=0,0 span=3e-28");

  const Recipe centered = recipe_of({{"center", "0,-0.7"}, {"span", "4e-25"}, {"size", "20x10"}});
  EXPECT_EQ(after(centered, {{"x-range", "0:1"}}),
            "x-range=0:1 y-range=-0.7000000000000000000000001:-0.6999999999999999999999999");
}

TEST(Window, AnAxisLosesItsRangeAndScaleToAnotherQuantity) {
  const Recipe plane =
      recipe_of({{"x", "l2"}, {"x-range", "1:2"}, {"x-scale", "log"}, {"y-range", "0:1"}});
  EXPECT_EQ(after(plane, {{"x", "l1"}}), "y-range=0:1");
  EXPECT_EQ(after(plane, {{"x", "theta"}}), "y-range=0:1");
  EXPECT_EQ(after(plane, {{"x", "g"}, {"x-range", "5:6"}}), "x-range=5:6 y-range=0:1");
  EXPECT_EQ(after(plane, {{"y", "beta"}}), "x-range=1:2 x-scale=log");
  EXPECT_EQ(after(plane, {{"x", "l2"}, {"y", "theta2"}}), window_of(plane));
  EXPECT_EQ(after(plane, {{"x", "alpha"}, {"span", "9"}}), "center=0,0.5 span=9");
}

TEST(Window, ACenterLeavesARangeForTheAxisThatStays) {
  const Recipe centered = recipe_of({{"center", "1,2"}, {"span", "4"}, {"size", "200x100"}});
  EXPECT_EQ(after(centered, {{"x", "alpha"}}), "y-range=1:3");
  EXPECT_EQ(after(centered, {{"y", "g"}, {"y-range", "5:6"}}), "x-range=-1:3 y-range=5:6");
  EXPECT_EQ(after(centered, {{"x", "alpha"}, {"y", "beta"}}), "");
  EXPECT_EQ(after(centered, {{"y", "beta"}, {"span", "9"}}), "center=1,0 span=9");
  EXPECT_EQ(after(centered, {{"y", "theta2"}}), window_of(centered));
}

TEST(Window, ALogarithmicRangeHasNoCenter) {
  const Recipe plane =
      recipe_of({{"y", "m2"}, {"y-range", "1:99"}, {"y-scale", "log"}, {"x-range", "0:2"}});
  EXPECT_EQ(after(plane, {{"span", "3"}}), "y-scale=log span=3");
  EXPECT_EQ(after(plane, {{"span", "3"}, {"y-scale", "linear"}}),
            "y-scale=linear center=1,50 span=3");
}

Preset shaken() {
  return {.entries = {{"x", "drive-y"},
                      {"x-range", "0.01:1"},
                      {"x-scale", "log"},
                      {"y", "drive-frequency"},
                      {"y-range", "0:200"},
                      {"theta", "pi-0.01"},
                      {"l2", "2"},
                      {"m2", "3"}}};
}

TEST(Preset, YieldsToAxesValuesAndRangesInAnyOrder) {
  std::array<std::pair<std::string_view, std::string_view>, 4> steps = {
      {{"m2", "5"}, {"preset", ""}, {"x", "l2"}, {"y-range", "1:2"}}};
  for (bool more = true; more; more = std::ranges::next_permutation(steps).found) {
    Recipe recipe = blank_recipe();
    for (const auto& [key, value] : steps) {
      key == "preset" ? recipe.use_preset(shaken()) : recipe.set(key, value);
    }
    SCOPED_TRACE(testing::PrintToString(steps));
    ASSERT_EQ(window_of(recipe), "y-range=1:2");
    ASSERT_FALSE(recipe.has("l2"));
    ASSERT_EQ(recipe.text("m2"), "5");
    ASSERT_EQ(recipe.text("theta"), "pi-0.01");
  }
}

TEST(Preset, KeepsWhatIsNotSaidOfItsWindow) {
  Recipe recipe = blank_recipe();
  recipe.use_preset(shaken());
  recipe.set("span", "0.5");
  recipe.set("x-scale", "linear");
  EXPECT_EQ(window_of(recipe), "x-scale=linear center=0.505,100 span=0.5");
  recipe.set("center", "1,2");
  EXPECT_EQ(window_of(recipe), "x-scale=linear center=1,2 span=0.5");
}

TEST(Preset, StaysInForceThroughAnOverrideAndLaterSettings) {
  Recipe overrides = recipe_of({{"x", "drive-y"}});
  overrides.use_preset(shaken());
  Recipe recipe = layered(recipe_of({{"span", "1"}, {"drive-y", "1"}}), overrides);
  recipe.set("g", "1");
  EXPECT_EQ(window_of(recipe), "x-range=0.01:1 y-range=0:200 x-scale=log");
  EXPECT_FALSE(recipe.has("drive-y"));
}

}  // namespace
}  // namespace chaosmap::test
