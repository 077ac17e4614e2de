// What `auto` chooses is held against the next precision.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plan/pilot.h"
#include "plan/view.h"
#include "recipe/toml.h"
#include "support/maps.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Precision precision_of(const std::string& settings) {
  return plan_of(settings).experiment.precision;
}

/// The share of the samples that are over 1% from those of the map in another precision.
double share_astray(const std::string& settings, const std::string& own, const std::string& other) {
  const MapPlan plan = plan_of(settings + " precision=" + own);
  const std::vector<double> values = map_of(plan).values;
  const std::vector<double> truth = map_of(plan_of(settings + " precision=" + other)).values;
  const Ladder ladder{.floor = automatic_floor(*plan.system, plan.experiment.map, plan.corners)};
  double astray = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    astray += ladder.agree(values[i], truth[i]) ? 0 : 1;
  return astray / static_cast<double>(values.size());
}

TEST(Auto, LeavesF32WhereChaosMagnifiesItsRounding) {
  // At this size the samples are far enough apart, so only the pilot can tell.
  for (const std::string settings :
       {"size=24 center=2.258336,-1.006414 span=0.002",
        "size=24 center=2.258336,-1.006414 span=0.06", "size=16 map=lyapunov t-max=10",
        "size=16 map=tension t-max=12"}) {
    EXPECT_GT(share_astray(settings, "f32", "f64"), 0.02) << settings;
    EXPECT_EQ(precision_of(settings), Precision::f64) << settings;
  }
  EXPECT_EQ(precision_of("size=500 center=2.258336,-1.006414 span=0.002"), Precision::f64);
  EXPECT_THAT(plan_of("size=500 center=2.258336,-1.006414 span=0.002 precision=f32").warnings,
              ElementsAre(HasSubstr("--precision f64")));
}

TEST(Auto, KeepsF32WhereItIsRight) {
  for (const std::string settings :
       {"size=32 t-max=15", "size=32 center=2.258336,-1.006414 span=0.06 t-max=8",
        "size=24 map=lyapunov t-max=4", "size=24 map=tension t-max=3",
        "size=24 map=divergence t-max=8"}) {
    EXPECT_EQ(precision_of(settings), Precision::f32) << settings;
    EXPECT_LE(share_astray(settings, "f32", "f64"), 0.02) << settings;
  }
}

TEST(Auto, TheDefaultMapWouldPassThePilotThatItIsSpared) {
  const MapPlan plan = plan_of("");
  EXPECT_EQ(piloted_precision(plan, population_of(plan.plane)), Precision::f32);
  EXPECT_EQ(precision_of("size=48"), Precision::f32);
  EXPECT_EQ(precision_of("size=134816x93537"), Precision::f32);
}

TEST(Auto, AllowsForTheRoundingOfManySteps) {
  const std::string settings = "map=separation t-max=300 x-range=0.1:0.5 y-range=0.1:0.5 size=4";
  EXPECT_EQ(precision_of(settings), Precision::f64);
  EXPECT_GT(share_astray(settings, "f32", "f64"), 0.02);
  EXPECT_THAT(plan_of(settings + " precision=f32").warnings, ElementsAre(HasSubstr("f64")));
  EXPECT_EQ(precision_of("map=divergence t-max=1000 x-range=0.1:0.5 y-range=0.1:0.5"),
            Precision::f64);
  // Nobody waits for a pilot of a billion steps.
  EXPECT_EQ(precision_of("t-max=1e7 size=1"), Precision::f64);
}

TEST(Auto, LeavesF64WellBeforeItsGrainShows) {
  const std::string deep = "center=2.17006144788465323223,-1.10527730255966668151 size=100 span=";
  EXPECT_EQ(precision_of(deep + "1e-10"), Precision::f64);
  EXPECT_EQ(precision_of(deep + "1e-11"), Precision::f64x2);
  EXPECT_EQ(precision_of("map=divergence epsilon=1e-12"), Precision::f64);
  EXPECT_EQ(precision_of("map=divergence epsilon=1e-13"), Precision::f64x2);
}

TEST(Auto, LeavesF64WhereFrictionBringsTwinsTogether) {
  const std::string settings = "map=separation size=4 damping=1 x-range=0.1:0.2 y-range=0.1:0.2";
  EXPECT_EQ(precision_of(settings + " t-max=20"), Precision::f64);
  EXPECT_EQ(precision_of(settings + " t-max=400"), Precision::f64x2);
}

TEST(Auto, AnExponentOverAnInstantIsThatOfTheStart) {
  const std::string settings = "map=lyapunov size=16 t-max=";
  EXPECT_EQ(precision_of(settings + "1e-9"), Precision::f64);
  const std::vector<double> instant = map_of(plan_of(settings + "1e-9")).values;
  const std::vector<double> longer = map_of(plan_of(settings + "1e-6")).values;
  // The exponent changes by some hundreds a second, and f64 rounds it by 1e-7.
  for (std::size_t i = 0; i < instant.size(); ++i) EXPECT_NEAR(instant[i], longer[i], 1e-3);
  EXPECT_THAT(plan_of(settings + "1e-20").warnings, ElementsAre(HasSubstr("longer --t-max")));
}

TEST(Auto, ADrivePumpsUpTheSmallestSwing) {
  const std::string settings =
      "damping=0.05 x=drive-frequency x-range=4:6 y=drive-y y-range=0.3:0.6 t-max=60 size=5 theta=";
  // The count is that of SciPy's DOP853.
  EXPECT_EQ(map_of(plan_of(settings + "1e-16")).tally.measured, 10);
  EXPECT_THAT(plan_of(settings + "1e-16 precision=f32").warnings, ElementsAre(HasSubstr("f64")));
  EXPECT_THAT(plan_of(settings + "1e-130").warnings, ElementsAre(HasSubstr("a larger one")));
}

TEST(Step, SeveralTimesTheAutomaticOneEarnsAWarning) {
  EXPECT_THAT(plan_of("map=lyapunov dt=0.01 t-max=3 drive-y=0.003 drive-frequency=300").warnings,
              ElementsAre(HasSubstr("times the step that suits this pendulum")));
  EXPECT_THAT(plan_of("dt=0.02").warnings, IsEmpty());
  EXPECT_THAT(plan_of("dt=1 t-max=0.02").warnings, IsEmpty());  // No step outlasts t-max.
}

TEST(Checks, OfAMapThatIsF64OnlyForItsBuildUpStayInF64) {
  const auto check_of = [](const std::string& settings) {
    return plan_of("verify=on size=64 " + settings).ladder.rungs.front().precision;
  };
  EXPECT_EQ(check_of("map=lyapunov"), Precision::f64);
  EXPECT_EQ(check_of("map=lyapunov verify-precision=next"), Precision::f64x2);
  EXPECT_EQ(check_of("map=lyapunov precision=f64"), Precision::f64x2);
  EXPECT_EQ(check_of("center=2,1 span=1e-9"), Precision::f64x2);
  EXPECT_EQ(check_of("center=2,1 span=1e-20 verify-precision=same"), Precision::f64x2);
}

TEST(Checks, KeepTheirRulesInAStoredRecipe) {
  const std::string light = "map=tension t-max=1 m1=0.001 m2=0.001";
  const auto stored = [](const MapPlan& plan) {
    return parse_toml(format_recipe(plan.recipe), "");
  };
  EXPECT_EQ(make_plan(stored(plan_of(light + " verify=on"))).ladder.floor, 0.001);

  // A recipe that was stored without a check has no rule for one to keep.
  Recipe unchecked = stored(plan_of(light));
  unchecked.override_with(recipe_of("verify=on"));
  EXPECT_EQ(make_plan(unchecked).ladder.floor, 0.001);

  // The first release wrote no floor, and no [resolved] either if nothing was auto.
  const std::string typed = "map = tension\nm1 = 0.001\nm2 = 0.001\nverify = true\n";
  const std::string whole = "dt = 0.01\nprecision = f32\npalette = gray\ncolor-range = 0:1\n";
  EXPECT_EQ(make_plan(parse_toml("format = 1\n" + typed + whole, "")).ladder.floor, 1);
  EXPECT_EQ(make_plan(parse_toml("format = 1\n" + typed, "")).ladder.floor, 0.001);
}

}  // namespace
}  // namespace chaosmap::test
