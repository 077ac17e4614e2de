#include <gmock/gmock.h>

#include "recipe/toml.h"
#include "support/maps.h"
#include "support/refusal.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Plan, ThePixelThatTheArchitectureFollowsIsAsItSays) {
  const MapPlan plan = plan_of("");
  Tile tile({200, 300, 1, 1}, false);
  Progress progress;
  compute_tile(plan, tile, fastest_cpu(), progress);
  EXPECT_EQ(tile.values()[0], 3.4190814F);
}

TEST(MapPlan, RefusesSettingsThatContradictEachOther) {
  expect_refusal("x=phi", "x \"phi\"", "put theta on one");
  expect_refusal("y=theta", "y \"theta\"", "put theta on one");
  expect_refusal("x=theta2 y=phi", "y \"phi\"", "lower arm");
  expect_refusal("theta=1", "theta \"1\"", "x-range");
  expect_refusal("y=theta2 phi=1", "phi \"1\"", "y-range");
}

TEST(MapPlan, RefusesPastItsLimits) {
  expect_refusal("dt=1e-9", "dt \"1e-9\"", "3e-08 or more");
  expect_refusal("t-max=1e8", "t-max \"1e8\"", "1e+07 or less");
  expect_refusal("size=100000 samples=16", "samples \"16\"", "limit");
  expect_refusal("l2=1e-7", "l2 \"1e-7\"", "a million of l1");
}

TEST(MapPlan, TheDefaultIsF32AtAHundredthOfASecond) {
  const MapPlan plan = plan_of("");
  EXPECT_EQ(plan.experiment.dt, 0.01);
  EXPECT_EQ(plan.experiment.precision, Precision::f32);
  EXPECT_EQ(plan.samples(), 1024 * 1024);
  EXPECT_THAT(plan.warnings, IsEmpty());
}

TEST(MapPlan, TheStepFollowsThePendulumAndNotTheWindow) {
  EXPECT_EQ(plan_of("center=0.1,0.1 span=1e-3 size=7 t-max=900").experiment.dt, 0.01);
  EXPECT_EQ(plan_of("m1=50 m2=50").experiment.dt, 0.01);
  EXPECT_EQ(plan_of("l1=0.25 l2=0.25").experiment.dt, 0.005);
  EXPECT_EQ(plan_of("g=2.4525").experiment.dt, 0.02);
  EXPECT_LT(plan_of("beta=50").experiment.dt, 0.002);
}

TEST(MapPlan, PrecisionFollowsThePitchOfTheSamples) {
  EXPECT_EQ(plan_of("center=2,1 span=0.1 t-max=1").experiment.precision, Precision::f32);
  EXPECT_EQ(plan_of("center=2,1 span=0.1 t-max=1 samples=4").experiment.precision, Precision::f64);
  EXPECT_EQ(plan_of("y-range=1:1.0001").experiment.precision, Precision::f64);
  EXPECT_EQ(plan_of("dt=1e-6").experiment.precision, Precision::f64);
  EXPECT_EQ(plan_of("m1=1e-5").experiment.precision, Precision::f64);  // Its own step is tiny.
  EXPECT_THAT(plan_of("center=2,1 span=1e-9").warnings, IsEmpty());
  EXPECT_THAT(plan_of("center=2,1 span=1e-5 precision=f32").warnings,
              ElementsAre(HasSubstr("--precision f64")));
  EXPECT_THAT(plan_of("center=2,1 span=1e-14 precision=f64").warnings,
              ElementsAre(HasSubstr("too narrow for f64")));
}

TEST(MapPlan, PrecisionFollowsEpsilonWhereThereIsATwin) {
  EXPECT_EQ(plan_of("map=divergence t-max=5").experiment.precision, Precision::f32);
  EXPECT_EQ(plan_of("map=divergence t-max=5 epsilon=1e-6").experiment.precision, Precision::f64);
  EXPECT_EQ(plan_of("map=separation l2=0.01").experiment.precision, Precision::f64);  // Many steps.
  EXPECT_EQ(plan_of("map=lyapunov t-max=5 epsilon=1e-6").experiment.precision, Precision::f32);
  EXPECT_THAT(plan_of("map=separation epsilon=5e-6 precision=f32").warnings,
              ElementsAre(HasSubstr("epsilon")));
  expect_refusal("map=separation epsilon=1e-6 precision=f32", "epsilon \"1e-6\"",
                 "--precision f64");
}

TEST(MapPlan, TheStepShrinksWithTMaxOnlyWhereNoPendulumStopsEarly) {
  EXPECT_EQ(plan_of("map=lyapunov").experiment.dt, 0.01);
  EXPECT_EQ(plan_of("map=lyapunov t-max=480").experiment.dt, 0.005);
  EXPECT_EQ(plan_of("map=divergence t-max=480").experiment.dt, 0.01);
}

TEST(MapPlan, MirrorsOnlyWhatIsSymmetric) {
  EXPECT_TRUE(plan_of("x-range=-1:1 y-range=-90deg:pi/2 model=rods l2=3").mirrored);
  for (const char* settings : {"alpha=1", "beta=1e-9", "omega2=1", "center=0,0.1", "x-range=-1:2",
                               "map=divergence", "map=separation"}) {
    EXPECT_FALSE(plan_of(settings).mirrored) << settings;
  }
}

TEST(MapPlan, BothSpellingsOfTheLowerRateAgree) {
  EXPECT_EQ(pendulum_experiment_of(plan_of("alpha=2 beta=3")).grid.origin.w2, 5);
  EXPECT_EQ(pendulum_experiment_of(plan_of("omega1=2 omega2=3")).grid.origin.w2, 3);
}

TEST(MapPlan, AStoredRecipeKeepsWhatAutoBecameUntilItIsOverridden) {
  Recipe stored = plan_of("size=8").recipe;
  stored.record_resolved("dt", "0.004");  // As another release might have chosen.
  Recipe reread = parse_toml(format_recipe(stored), "stored");
  EXPECT_EQ(make_plan(reread).experiment.dt, 0.004);
  reread.override_with(recipe_of("l1=0.25 l2=0.25 span=1e-7"));
  EXPECT_EQ(make_plan(reread).experiment.dt, 0.005);
  EXPECT_EQ(make_plan(reread).experiment.precision, Precision::f64);
}

TEST(Compute, SamplesAreThePixelsOfALargerMap) {
  EXPECT_TRUE(same_bits(map_of(plan_of("size=7x5 samples=3 center=2,1 span=1")).values,
                        map_of(plan_of("size=21x15 center=2,1 span=1")).values));
}

TEST(Compute, TheMirrorHalvesTheWorkInAnyBandsAndGivesWayWhenMemoryIsShort) {
  const MapPlan plan = plan_of("size=21x19 t-max=5");
  const Map full = map_of(plan, fastest_cpu(), {.mirror_samples = 100});
  for (const std::int64_t band : {1, 42, 100, 10'000}) {
    const Map mirrored = map_of(plan, fastest_cpu(), {.band_samples = band});
    EXPECT_TRUE(same_bits(mirrored.values, full.values)) << band;
    EXPECT_EQ(mirrored.status, full.status);
    EXPECT_LT(mirrored.tally.steps, 0.6 * static_cast<double>(full.tally.steps));
  }
}

}  // namespace
}  // namespace chaosmap::test
