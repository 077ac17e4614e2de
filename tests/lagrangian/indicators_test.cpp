// SALI, MEGNO, a transient, and where a motion ends up.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "backends/backend_suite.h"
#include "lagrangian/systems.h"
#include "support/refusal.h"

namespace chaosmap::test {
namespace {

/// Every tangent but one grows as e^t in the end, and (1, 1) does from the first.
constexpr auto saddle = "coordinates = ['x']\nlagrangian = 'x_dot^2/2 + x^2/2'";
constexpr auto one_start = " size=1 x-range=-1:1 y-range=-1:1";

double value_of(const std::string& system, const std::string& settings) {
  return results_of(system_plan(system, settings)).values.at(0);
}

/// On the section x = 0 at the energy 1/8, with y_dot = 0.
Map henon_heiles_at(double y, const std::string& settings) {
  return results_of(system_plan(
      "henon-heiles.toml",
      fmt::format("x=y y=y_dot center={},0 span=0.01 size=1 energy=1/8 {}", y, settings)));
}

TEST(Indicators, TheyTellHenonAndHeilessOrbitsApart) {
  for (const double regular : {0.295456, 0.483}) {
    EXPECT_GT(henon_heiles_at(regular, "map=sali t-max=2000").values[0], -4) << regular;
  }
  EXPECT_NEAR(henon_heiles_at(0.483, "map=megno t-max=10000").values[0], 2, 0.2);
  EXPECT_GT(henon_heiles_at(-0.25, "map=megno t-max=2000").values[0], 10);
  EXPECT_EQ(henon_heiles_at(-0.25, "map=sali t-max=2000").values[0], -12);
}

TEST(Indicators, TheAutomaticStepKeepsTheEnergy) {
  for (const int t_max : {100, 500, 3000}) {
    EXPECT_EQ(henon_heiles_at(0.483, fmt::format("map=megno t-max={}", t_max)).tally.drifted, 0)
        << t_max;
  }
}

TEST(Sali, AChaoticStartStopsEarly) {
  const Map chaotic = henon_heiles_at(-0.25, "map=sali t-max=1e5 dt=0.05");
  EXPECT_EQ(chaotic.status[0], Status::value);
  EXPECT_LT(chaotic.tally.steps, 2000 / 0.05);
}

TEST(Sali, ALongStepDoesNotMakeATorusChaotic) {
  // A tangent that is not the step's exact derivative falls to -7 here.
  EXPECT_GT(
      value_of("",
               "map=sali energy=50 x=phi y=p-phi center=0,-8 span=1 size=1 t-max=1000 dt=0.005"),
      -4);
}

TEST(Sali, AutoTakesDoubles) {
  EXPECT_EQ(plan_of("map=sali t-max=1").experiment.precision, Precision::f64);
}

TEST(Sali, ItKeepsItsDigitsDownToItsFloor) {
  // For x'' = 4 x the tangents are 3 (1, 2) e^2t + (1, -2) e^-2t, and the same with 1 and 3.
  const std::string steep = "coordinates = ['x']\nlagrangian = 'x_dot^2/2 + 2*x^2'";
  const double angle = (3 - 1.0 / 3) * 0.8 * std::exp(-4 * 6.5);
  for (const std::string precision : {"f32", "f64", "f64x2"}) {
    EXPECT_NEAR(value_of(steep, "map=sali t-max=6.5 dt=0.01 precision=" + precision + one_start),
                std::log10(angle), 1e-4)
        << precision;
  }
}

TEST(Megno, ItsErrorIsOfTheThirdOrder) {
  const auto at = [](double dt) {
    return henon_heiles_at(
               0.483, fmt::format("map=megno t-max=20.013 integrator=rk8 precision=f64 dt={}", dt))
        .values[0];
  };
  const double truth = at(0.002);
  // At longer steps the term of the fourth order still counts.
  EXPECT_NEAR(std::log2((at(0.025) - truth) / (at(0.0125) - truth)), 3, 0.3);
}

TEST(Megno, AFastTorusHasTwoAtTheAutomaticStep) {
  // The tangent's length dips sharply on this one. A separate program gives 1.919.
  EXPECT_NEAR(value_of("", "map=megno energy=50 x=phi y=p-phi center=0,-8 span=1 size=1 t-max=300"),
              1.919, 0.02);
}

TEST(Megno, SteadyGrowthGivesHalfTheExponentTimesTheTime) {
  for (const double t : {0.004, 0.017, 30.123}) {
    EXPECT_NEAR(
        value_of(saddle, fmt::format("map=megno precision=f64 integrator=rk8 dt=0.01 t-max={}{}", t,
                                     one_start)),
        t / 2, 1e-9)
        << t;
  }
}

TEST(Transient, TheExponentIsOfTheGrowthAfterIt) {
  const std::string view =
      " map=lyapunov center=2,1 span=1 size=1 precision=f64 integrator=rk8 dt=0.004";
  const auto growth = [&](double t) {
    return t * value_of("", fmt::format("t-max={}{}", t, view));
  };
  // It is no whole number of the steps that were asked for.
  EXPECT_NEAR(value_of("", "t-max=4 transient=1.2345" + view),
              (growth(4) - growth(1.2345)) / (4 - 1.2345), 1e-10);
  // The tangent is rescaled many times on either side of it.
  EXPECT_NEAR(
      value_of(saddle, std::string("map=lyapunov t-max=300 transient=100 dt=0.01 precision=f64") +
                           one_start),
      1, 1e-9);
}

TEST(Transient, OneThatLeavesNothingIsRefused) {
  expect_refusal("map=lyapunov transient=30", "transient", "--t-max");
  expect_refusal("map=lyapunov transient=1e-9", "transient", "less than one step");
}

TEST(Value, EachColumnOfThePendulumsTraceIsAFormula) {
  for (const std::string forces :
       {"drive-x=0.1 drive-y=0.2 drive-frequency=7", "model=rods damping=0.2"}) {
    const std::string common =
        "m2=2 l1=0.8 alpha=9 beta=-2 t-max=1.5 integrator=rk8 precision=f64 dt=0.002 " + forces;
    const TracePlan trace = plan_trace(recipe_of(common + " theta=1 phi=0.5"), {});
    const Row end = trace_of(common + " theta=1 phi=0.5").rows.back();
    ASSERT_GT(std::abs(end["theta"]) + std::abs(end["theta2"]), 2 * std::numbers::pi);
    for (const std::string_view column : trace.readout->columns) {
      const std::string name(column);
      EXPECT_NEAR(value_of("", common + " map=value center=1,0.5 span=1 size=1 of=" + name),
                  end[name], 1e-9 * std::max(1.0, std::abs(end[name])))
          << name << " with " << forces;
    }
  }
}

TEST(Value, AnAngleIsUnwrappedToEveryDigitAfterManyTurns) {
  const std::string wheel =
      "coordinates = ['a']\nangles = ['a']\nlagrangian = 'a_dot^2/2'\nforces = { a = '1/2' }";
  EXPECT_NEAR(
      value_of(
          wheel,
          "map=value of=a t-max=40 dt=0.002 integrator=rk8 precision=f64 center=7,1 span=1 size=1"),
      7 + 40 + 40 * 40 / 4.0, 1e-10);
}

TEST(Value, AFormulaWithNoValueFailsAndABadOneIsRefused) {
  EXPECT_EQ(results_of(plan_of("map=value of=sqrt(-1-alpha^2) size=1 t-max=1")).status[0],
            Status::failed);
  expect_refusal("map=value", "needs a formula", "--of theta");
  expect_refusal("map=value of=p_theta", "p_theta", "p1 + p2");
  expect_refusal("map=value of=thetta", "thetta", "did you mean theta?");
}

TEST_P(AnyBackend, TheIndicatorsAndStatesHaveTheSameBitsEverywhere) {
  for (const std::string map : {"sali", "megno", "state", "lyapunov transient=0.2"}) {
    for (const std::string system : {"", "spherical"}) {
      for (const std::string precision : {"f32", "f64"}) {
        const MapPlan plan = system_plan(
            system, fmt::format("size=3 t-max=0.403 dt=0.02 precision={} map={}", precision, map));
        const Map own = results_of(plan, backend());
        EXPECT_EQ(own.tally.measured, 9) << system << " " << map;
        EXPECT_TRUE(same_bits(own.values, results_of(plan).values)) << system << " " << map;
      }
    }
  }
}

}  // namespace
}  // namespace chaosmap::test
