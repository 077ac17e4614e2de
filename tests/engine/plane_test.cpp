// Any quantity on either axis, and the forces.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "features/render/render.h"
#include "support/maps.h"
#include "support/refusal.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Plane, EachSampleIsThePendulumThatItsAxesName) {
  const std::vector<std::pair<std::string, double>> fixed{
      {"theta", 2},      {"phi", 0.5},      {"alpha", 0.3},        {"beta", -1}, {"m1", 1.2},
      {"m2", 0.8},       {"l1", 1.1},       {"l2", 0.9},           {"g", 9},     {"damping", 0.1},
      {"drive-x", 0.02}, {"drive-y", 0.03}, {"drive-frequency", 5}};
  const auto rival = [](std::string_view name) -> std::string_view {
    return pendulum_schema().quantity(pendulum_schema().find(name).quantity.index).name;
  };
  // All the fixed values but those for two quantities.
  const auto others = [&](std::string_view x, std::string_view y) {
    std::string settings = "map=lyapunov t-max=1 dt=0.005 precision=f64";
    for (const auto& [name, value] : fixed) {
      if (name != rival(x) && name != rival(y)) settings += fmt::format(" {}={}", name, value);
    }
    return settings;
  };

  for (const Setting& quantity : pendulum_schema().quantities()) {
    const std::string_view x = quantity.name;
    if (x == "energy") continue;  // These starts would be forbidden.
    const std::string_view y = x == "l2" ? "m1" : "l2";
    const std::string_view third = x == "g" ? "m2" : "g";
    const Map map = map_of(plan_of(fmt::format(
        "{} size=2 x={} x-range=0.1:0.5 y={} y-range=0.25:4 y-scale=log", others(x, y), x, y)));
    // The top left sample again, with x fixed and another quantity on its axis.
    Recipe recipe = recipe_of(others(x, y));
    const double middle = recipe.number(third);
    recipe.override_with(recipe_of(fmt::format("size=1 {}=0.2 x={} x-range={}:{} y={} y-range=1:3",
                                               x, third, middle / 2, 1.5 * middle, y)));
    EXPECT_NEAR(map.values[0], map_of(make_plan(recipe)).values[0], 1e-11) << x;
    EXPECT_GT(std::abs(map.values[0] - map.values[1]), 1e-6) << x;
    EXPECT_GT(std::abs(map.values[0] - map.values[2]), 1e-6) << x;
  }
}

TEST(Plane, ThePlainKernelsAgreeWithTheGeneralOnesOnEveryPlaneOfStarts) {
  for (const std::string view :
       {"x=alpha y=beta theta=1 phi=2", "x=omega2 y=alpha theta=1 theta2=2",
        "x=theta2 y=omega2 theta=1 alpha=2", "x=alpha y=theta phi=1 omega2=2",
        "x=beta y=theta theta2=1 alpha=2", "x=phi y=alpha theta=1 beta=2"}) {
    const MapPlan plan =
        plan_of("map=separation t-max=1 precision=f64 size=3x2 center=1,2 span=2 " + view);
    PendulumExperiment experiment = pendulum_experiment_of(plan);
    ASSERT_TRUE(experiment.is_plain());
    const Map plain = map_of(plan);
    experiment.suits_plain_kernels = false;
    Map general{std::vector<double>(6), std::vector<Status>(6)};
    Progress progress;
    fastest_cpu().run({PendulumKernels(experiment), plan.experiment, plan.starts(), general.values,
                       general.status},
                      progress);
    // Rounding, as a share of the twins' distance of 1e-4.
    for (int i = 0; i < 6; ++i) EXPECT_NEAR(plain.values[i], general.values[i], 1e-9) << view;
  }
}

TEST(Plane, RefusesAxesThatMakeNoSense) {
  expect_refusal("x=alpha", "x \"alpha\"", "x-range");
  expect_refusal("x=alpha center=1,1", "x \"alpha\"", "span");
  expect_refusal("y=m2 y-range=0:2", "y-range \"0:2\"", "m2");
  expect_refusal("y=g y-range=-1:2", "y-range \"-1:2\"", "from 0");
  expect_refusal("x=l2 center=1,0 span=3", "span \"3\"", "l2");
  expect_refusal("x=l2 x-range=1e-8:1", "x-range", "a million of l1");
  expect_refusal("x=beta y=omega2 center=0,0 span=1", "y \"omega2\"", "lower arm's rate");
  expect_refusal("x=m1 x-range=1:2 m1=3", "m1 \"3\"", "x-range");
  expect_refusal("x-scale=log", "x-range", "above zero");
  expect_refusal("x-scale=log center=1,1 span=1", "x-scale", "x-range");
  expect_refusal("x-range=0:1e7", "x-range", "1e+06");
}

TEST(Plane, RefusesWhatTheForcesLeaveUndefined) {
  expect_refusal("model=tutorial damping=1", "damping \"1\"", "--model point");
  expect_refusal("model=tutorial drive-x=1 drive-frequency=2", "drive-frequency", "no drive");
  expect_refusal("map=energy-error x=damping x-range=0:1", "energy-error", "friction");
  expect_refusal("map=energy-error drive-y=1 drive-frequency=2", "energy-error", "moving pivot");
  for (const std::string pendulum : {"model=rods", "model=tutorial", "damping=0.1"}) {
    expect_refusal("map=tension " + pendulum, "tension", "--model point without damping");
  }
  EXPECT_THAT(plan_of("drive-y=0.1").warnings, ElementsAre(HasSubstr("--drive-frequency")));
}

TEST(Plane, TheStepCoversTheWorstCorner) {
  const auto step = [](const std::string& settings) { return plan_of(settings).experiment.dt; };
  EXPECT_EQ(step("x=l2 x-range=0.03:1 x-scale=log"), step("l2=0.03"));
  EXPECT_EQ(step("x=alpha x-range=-50:3 y=m1 y-range=0.1:9"), step("alpha=-50 m1=0.1"));
}

TEST(Forces, TheAutomaticStepServesThem) {
  for (const std::string pendulum :
       {"drive-y=0.1 drive-frequency=100 t-max=0.3", "drive-x=0.3 drive-frequency=4 t-max=2",
        "drive-x=1e-3 drive-frequency=500 t-max=1", "damping=30 t-max=3", "model=tutorial t-max=2",
        "integrator=rk8 t-max=3", "integrator=rk8 m1=0.05 t-max=2",
        "integrator=rk8 damping=30 t-max=3"}) {
    const std::string view = "map=lyapunov size=8 center=0.1,0.2 verify=on ";
    const MapPlan plan = plan_of(view + pendulum);
    const Map map = map_of(plan);
    EXPECT_LE(std::ranges::count(map.confirmed, 0), 1) << pendulum;
    EXPECT_THAT(accuracy_warnings(plan, map.tally), IsEmpty()) << pendulum;
  }
}

TEST(Forces, ShortcutsSwitchOffWhereTheyFailAndOtherwiseChangeNoBit) {
  const std::string view = "size=9x8 t-max=6 ";
  for (const std::string settings :
       {"damping=0.05", "model=tutorial", "drive-y=0.2 drive-frequency=6", "map=tension",
        "x=alpha x-range=-9:9 integrator=rk8", "precision=f64x2 flip=elbow"}) {
    MapPlan plan = plan_of(view + settings);
    EXPECT_TRUE(plan.mirrored) << settings;
    const Map quick = map_of(plan);
    plan.mirrored = plan.experiment.use_energy_bound = false;
    EXPECT_TRUE(same_bits(quick.values, map_of(plan).values)) << settings;
  }
  for (const std::string settings : {"drive-x=0.1 drive-frequency=3", "x=drive-y x-range=-1:1"}) {
    EXPECT_FALSE(plan_of(view + settings).mirrored) << settings;
  }
  // At twice the slow mode's frequency, the smallest swing grows until it flips.
  const Map pumped = map_of(plan_of("size=2 span=0.2 drive-y=0.5 drive-frequency=4.8 t-max=60"));
  EXPECT_EQ(pumped.tally.measured, 4);
}

TEST(Friction, GivesTheDecayRateOfTheSlowestModeLongAfterF32WouldUnderflow) {
  // The real part of the slowest root of det(M s² + D s + K) = 0 for equal bobs and c = 1, which is
  // s⁴ + 6 s³ + 40.24 s² + 39.24 s + 192.4722 = 0.
  for (const std::string precision : {"f32", "f64"}) {
    const Map map = map_of(
        plan_of("map=lyapunov size=1 center=1,1 damping=1 t-max=3000 precision=" + precision));
    EXPECT_NEAR(map.values[0], -0.08579, 1e-3);  // The first swings count for 1/3000 each.
  }
}

TEST(Drive, TheUpsideDownChartShowsAchesonsBand) {
  // One column of the preset, at 100 rad/s, where Floquet's theory gives 0.058 to 0.135 m.
  const std::string column = "preset=upside-down size=1x100 x-range=99.99:100.01 ";
  const Map falls = map_of(plan_of(column));
  const Map exponents = map_of(plan_of(column + "theta=pi map=lyapunov precision=f64"));
  for (int row = 0; row < 100; ++row) {
    const double amplitude = 0.2 - 0.002 * (row + 0.5);
    if (std::abs(amplitude - 0.135) < 1e-4) continue;  // On the edge, as far as it is known.
    const bool in_band = amplitude > 0.058 && amplitude < 0.135;
    // A stable tangent only wobbles, by a factor under e^3 in the 10 s.
    EXPECT_EQ(exponents.values[row] < 0.3, in_band) << amplitude;
    // Just outside the band, the swing that grows is held to a lean or a nod by its own size.
    if ((amplitude > 0.056 && amplitude < 0.058) || (amplitude > 0.135 && amplitude < 0.15))
      continue;
    EXPECT_EQ(falls.status[row] == Status::not_yet, in_band) << amplitude;
  }
}

TEST(Presets, EachMakesAMapWithValuesAndNoWarning) {
  for (const Preset& preset : pendulum_schema().system().presets) {
    if (preset.name == "classic") continue;  // The gallery has it, and it runs for 3000 s.
    const MapPlan plan = plan_of(fmt::format("size=8 preset={}", preset.name));
    const Tally tally = map_of(plan).tally;
    EXPECT_GT(tally.measured, 16) << preset.name;
    EXPECT_THAT(plan.warnings, IsEmpty()) << preset.name;
    EXPECT_THAT(accuracy_warnings(plan, tally), IsEmpty()) << preset.name;
  }
}

}  // namespace
}  // namespace chaosmap::test
