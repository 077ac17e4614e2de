// Going closer: `--t-max auto`, `--pixel`, `--zoom` and `--seek`.
#include "plan/closer.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/errors.h"
#include "plan/critical_point.h"
#include "plan/detail.h"
#include "plan/seek.h"
#include "plan/view.h"
#include "recipe/toml.h"
#include "support/maps.h"
#include "system/double_pendulum/places.h"

namespace chaosmap::test {
namespace {

Recipe after(const Recipe& recipe, const Move& move) {
  return moved(recipe, recipe, move, Progress()).recipe;
}

TEST(AutomaticDuration, RisesWithDepthWhateverTheSize) {
  EXPECT_EQ(plan_of("t-max=auto").experiment.t_max, 30);
  const std::string deep =
      "center=2.1700614478846532322341587,-1.10527730255966668151647967 span=1e-22";
  EXPECT_EQ(map_of(plan_of(deep + " size=4")).tally.not_yet, 16);
  const MapPlan plan = plan_of(deep + " size=4 t-max=auto");
  EXPECT_EQ(map_of(plan).tally.measured, 16);
  EXPECT_EQ(plan.recipe.number("t-max"), plan.experiment.t_max);
  EXPECT_EQ(plan_of(deep + " size=900 t-max=auto").experiment.t_max, plan.experiment.t_max);
}

TEST(AutomaticDuration, StaysShortWhereNoTimeHelps) {
  // Small swings are regular, so their twins never part and their exponents stay smooth.
  EXPECT_EQ(plan_of("t-max=auto span=0.1 map=divergence precision=f64").experiment.t_max, 30);
  EXPECT_EQ(plan_of("t-max=auto span=0.1").experiment.t_max, 30);
}

TEST(AutomaticDuration, ARecordedTimeStandsUntilTheWindowChanges) {
  Recipe recipe = recipe_of("t-max=auto size=4");
  EXPECT_THROW(recipe.number("t-max"), InvalidSetting);
  recipe.record_resolved("t-max", "7");
  EXPECT_EQ(make_plan(parse_toml(format_recipe(recipe), "written")).experiment.t_max, 7);
  EXPECT_EQ(make_plan(after(recipe, {.zoom = "1.01"})).experiment.t_max, 30);
}

TEST(Closer, ThePixelBecomesTheMiddleAtAnyDepthAndSize) {
  for (const char* window : {"center=2.2,-1.1 span=1e-22", "x=l2 x-range=0.2:5 x-scale=log"}) {
    const Recipe shown = recipe_of(fmt::format("{} size=40x30", window));
    const Start pixel = start_at(draft_plan(shown).starts({7, 21, 1, 1}), 0);
    const Plane before = plane_of(shown);
    const Plane plane =
        plane_of(moved(shown.with("size", "400x300"), shown, {"7,21", "10"}, Progress()).recipe);
    for (const PlaneAxis& axis : {plane.x, plane.y}) {
      const physics::F64x2 miss =
          physics::F64x2(plane.center()[axis.quantity]) - physics::F64x2(pixel[axis.quantity]);
      // A window is written to a thousandth of a sample.
      EXPECT_LT(std::abs(miss.hi), 2e-3 * axis.width.hi / axis.count) << window;
    }
    EXPECT_NEAR(before.x.width.hi / plane.x.width.hi, 10, 1e-3) << window;
  }
}

TEST(Closer, ZoomAloneKeepsTheCentreAndBadInputIsRefused) {
  const Recipe recipe = recipe_of("center=1,2 span=0.5 size=8");
  EXPECT_EQ(after(recipe, {.zoom = "5"}).text("center"), "1,2");
  EXPECT_EQ(after(recipe, {.zoom = "5"}).text("span"), "0.1");
  EXPECT_THROW(after(recipe, {.zoom = "0"}), InvalidSetting);
  EXPECT_THROW(after(recipe, {.pixel = "8,0"}), InvalidSetting);
  EXPECT_THROW(moved(recipe.with("y", "theta2"), recipe, {.pixel = "1,1"}, Progress()),
               InvalidSetting);
}

TEST(CriticalPoint, IsThatOfAQuadraticWhateverTheSlopesSigns) {
  const auto slopes_of = [](double curvature) {
    std::vector<Slope> slopes;
    for (const Point at : even_offsets(25)) {
      const Point gradient{at.x - 0.2, curvature * (at.y + 0.1)};
      const double length = std::hypot(gradient.x, gradient.y) * (slopes.size() % 3 == 0 ? -1 : 1);
      slopes.push_back({at, {gradient.x / length, gradient.y / length}, 1});
    }
    return slopes;
  };
  for (const double curvature : {-2.0, 0.5}) {
    const CriticalPoint point = critical_point_of(slopes_of(curvature)).value_or(CriticalPoint{});
    EXPECT_EQ(point.is_saddle, curvature < 0);
    // The fit is exact, but for rounding.
    EXPECT_LT(std::hypot(point.at.x - 0.2, point.at.y + 0.1), 1e-9);
  }
  EXPECT_FALSE(critical_point_of(slopes_of(0)));
}

TEST(Seek, ReachesOneSaddleFromEitherSide) {
  for (const char* center : {"2.2584,-1.0063", "2.2581,-1.0066"}) {
    const Recipe recipe = recipe_of(fmt::format("center={} span=1.5e-4 t-max=30", center));
    const Sought sought = seek_detail(recipe, Progress()).value_or(Sought{{}, {}, recipe});
    EXPECT_EQ(sought.kind, Sought::Kind::saddle);
    // A separate fit in NumPy gives this centre. The bound is a hundredth of the window.
    const Point found = sought.recipe.point("center");
    EXPECT_LT(std::hypot(found.x - 2.2583422, found.y + 1.0064152), 1.5e-6) << center;
  }
}

TEST(Seek, SaysWhenThereIsNothingAndCanBeCancelled) {
  const Recipe flat = recipe_of("span=0.01");
  EXPECT_THAT([&] { after(flat, {.seeks = true}); },
              testing::ThrowsMessage<BadInput>(testing::HasSubstr("no detail")));
  Progress progress;
  progress.cancelled = true;
  EXPECT_THROW(seek_detail(flat, progress), Interrupted);
}

TEST(SaddleShortfall, TellsRoundingFromDetailAndFromChaos) {
  const auto warns = [](std::string_view settings) {
    const MapPlan plan = plan_of(fmt::format("{} size=256", settings));
    return saddle_shortfall(plan, plan.plane).has_value();
  };
  EXPECT_TRUE(warns("preset=crossroads precision=auto"));
  EXPECT_FALSE(warns("preset=crossroads"));
  EXPECT_FALSE(warns("center=2.1700614478846532,-1.1052773025596667 span=1e-8 precision=f64"));
  // This one is noise in f64x2 as well.
  EXPECT_FALSE(warns("center=2.5,1 span=1e-8 map=value of=theta t-max=60 precision=f64"));
}

TEST(Places, EachHasDetail) {
  for (const Preset& place : double_pendulum::places()) {
    const MapPlan plan = draft_plan(recipe_of(fmt::format("preset={}", place.name)));
    const double roughness = WindowProbe(plan, plan.plane, 1 << 30).roughness_around({0, 0});
    EXPECT_GT(roughness, detailed_roughness.lo) << place.name;
    EXPECT_LT(roughness, detailed_roughness.hi) << place.name;
  }
}

}  // namespace
}  // namespace chaosmap::test
