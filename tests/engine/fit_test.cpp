// Colours that go by a map's own values.
#include "output/fit.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/errors.h"
#include "output/style.h"
#include "recipe/toml.h"
#include "support/maps.h"
#include "support/renders.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;

const std::string first_zoom = "center=2.27,-1.0 span=0.06 ";

/// Where on the palette each of the map's values is, in ascending order.
std::vector<double> palette_positions(const std::string& settings) {
  MapPlan plan = plan_of(settings);
  const ColorMap colors = resolve_colors(plan);
  const Map map = map_of(plan);
  std::vector<double> positions;
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    if (map.status[i] == Status::value) positions.push_back(colors.position_of(map.values[i]));
  }
  std::ranges::sort(positions);
  return positions;
}

/// The span of all but the highest and the lowest hundredth.
double palette_used(const std::string& settings) {
  const std::vector<double> positions = palette_positions(settings);
  const std::size_t outliers = positions.size() / 100;
  return positions[positions.size() - 1 - outliers] - positions[outliers];
}

TEST(Fit, ANewcomersZoomsUseNineTenthsOfThePalette) {
  EXPECT_LT(palette_used(first_zoom + "size=80"), 0.45);
  for (const std::string& window : {std::string("center=2.2,-1.1 span=0.3 "), first_zoom,
                                    std::string("center=2.258336,-1.006414 span=0.002 ")}) {
    EXPECT_GT(palette_used(window + "size=80 color-range=fit"), 0.9) << window;
  }
}

TEST(Fit, EqualizingGivesEachQuarterOfThePaletteAQuarterOfTheMap) {
  const std::vector<double> positions =
      palette_positions(first_zoom + "size=80 color-scale=equalize");
  // The pilot's 4096 starts and the map's 6400 each place a quartile to within about 0.007.
  for (const int quarter : {1, 2, 3})
    EXPECT_NEAR(positions[quarter * positions.size() / 4], quarter / 4.0, 0.025);
}

TEST(Fit, TheLevelsAreTheSameAtAnySizeAndTheRecipeKeepsThem) {
  const std::string fitted = first_zoom + "color-range=fit precision=f32 ";
  const MapPlan plan = resolved_plan(recipe_of(fitted + "size=5"));
  const std::string levels = plan.recipe.resolved("color-levels").value_or("");
  EXPECT_EQ(parse_levels(levels).size(), level_count);
  EXPECT_EQ(resolved_plan(recipe_of(fitted + "size=900")).recipe.resolved("color-levels"), levels);

  std::string text = format_recipe(plan.recipe);
  text.replace(text.find(levels), levels.size(), "3, 4");
  const Recipe stored = parse_recipe(text, "recipe", double_pendulum_schema());
  MapPlan again = make_plan(stored);
  EXPECT_EQ(resolve_colors(again).scale().hi, 4);
  MapPlan unfitted = make_plan(stored.with("color-range", "auto"));
  EXPECT_EQ(resolve_colors(unfitted).scale().hi, 30);
}

TEST(Fit, ALitPictureIsTheSameOnAnyThreadsAndFromAStore) {
  const std::string settings = "size=300x270 t-max=2 color-scale=equalize relief=1";
  EXPECT_TRUE(rendered(settings, cpu_processor(1)) ==
              rendered(settings, cpu_processor(3), "map.png", "map.zarr"));
}

TEST(Fit, IsSuggestedOnlyWhereMostOfThePaletteIsUnused) {
  const auto note_for = [](const std::string& settings) {
    MapPlan plan = plan_of(settings);
    const ColorMap colors = resolve_colors(plan);
    return unused_palette_note(plan, colors).value_or("");
  };
  EXPECT_THAT(note_for(first_zoom), HasSubstr("--color-range fit"));
  EXPECT_EQ(note_for(""), "");
  EXPECT_EQ(note_for(first_zoom + "color-range=1:30"), "");
}

TEST(Fit, AMapWithNoValuesKeepsTheUsualRangeAndSaysWhy) {
  const MapPlan plan = resolved_plan(recipe_of("span=0.1 color-range=fit"));
  EXPECT_THAT(picture_warnings(plan.recipe), testing::ElementsAre(HasSubstr("nothing to fit")));
}

TEST(Fit, RefusesWhatCannotBeColoured) {
  for (const char* settings :
       {"color-range=fit color-levels=3,2", "color-range=fit color-levels=1,x",
        "map=tension color-scale=log", "palette=torus", "map=state show=theta",
        "map=state show=theta,psi", "map=state show=theta,alpha state-range=0:1"}) {
    EXPECT_THROW(resolved_plan(recipe_of(std::string("t-max=1 ") + settings)), InvalidSetting)
        << settings;
  }
}

}  // namespace
}  // namespace chaosmap::test
