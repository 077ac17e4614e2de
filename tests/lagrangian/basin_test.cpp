// The search for attractors, and the map of their basins.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "backends/backend_suite.h"
#include "lagrangian/systems.h"
#include "support/refusal.h"
#include "system/lagrangian/model.h"

namespace chaosmap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

std::vector<Attractor> attractors_of(const Plan& plan) {
  return plan.system->model()->equations.given.attractors;
}

MapPlan basins_of(const std::string& system, const std::string& settings) {
  return system_plan(system, "map=basin precision=f64 " + settings);
}

TEST(Basin, EachLabelIsWhereTheMotionEndsUp) {
  const std::string view = "x-range=-2:2.1 y-range=-2:2.1 size=12 t-max=200 dt=0.02";
  const MapPlan plan = basins_of("magnetic.toml", view);
  const std::vector<Attractor> magnets = attractors_of(plan);
  ASSERT_EQ(magnets.size(), 3);
  const Map labels = results_of(plan);
  const Map ends = results_of(system_plan("magnetic.toml", "map=state precision=f64 " + view));
  for (std::size_t i = 0; i < labels.values.size(); ++i) {
    const std::vector<double>& rest =
        magnets.at(static_cast<std::size_t>(labels.values[i]) - 1).points[0];
    EXPECT_LT(std::hypot(ends.values[4 * i] - rest[0], ends.values[4 * i + 1] - rest[1]), 1e-4)
        << i;
  }
  EXPECT_LT(labels.tally.steps, ends.tally.steps / 3);  // Each stops once it has settled.
  EXPECT_THAT(label_names(plan), ElementsAre("at rest at (-0.495, -0.858)",
                                             "at rest at (-0.495, 0.858)", "at rest at (0.99, 0)"));
}

TEST(Basin, CyclesHaveTheirPeriodsAndWindings) {
  // This pendulum swings once a period, or goes round either way in a cycle of two.
  std::vector<std::pair<std::size_t, int>> kinds;
  for (const Attractor& cycle : attractors_of(basins_of("driven", ""))) {
    kinds.emplace_back(cycle.points.size(), cycle.winding[0]);
  }
  EXPECT_THAT(kinds, ElementsAre(Pair(1, 0), Pair(2, -2), Pair(2, 2)));

  // A pendulum that is pumped at twice its own frequency swings once in two periods.
  const std::string pumped =
      "coordinates = ['a']\nangles = ['a']\nlagrangian = 'a_dot^2/2 + (1 + 0.4*cos(2*t))*cos(a)'\n"
      "dissipation = '0.05*a_dot^2'\nperiod = 'pi'";
  const std::vector<Attractor> swings =
      attractors_of(basins_of(pumped, "x-range=-1:1 y-range=-1:1"));
  ASSERT_EQ(swings.size(), 1);
  ASSERT_EQ(swings[0].points.size(), 2);
  EXPECT_EQ(swings[0].winding[0], 0);
  EXPECT_NEAR(swings[0].points[0][0], -swings[0].points[1][0], 1e-4);
}

TEST(Basin, ASlowSpiralIsNoCycle) {
  // It turns by a third in each period, so it nearly repeats after three long before it is still.
  const std::string oscillator =
      "coordinates = ['x']\nlagrangian = 'x_dot^2/2 - x^2/18'\ndissipation = '0.002*x_dot^2'\n"
      "forces = { x = 'cos(t)' }\nperiod = '2*pi'";
  const std::vector<Attractor> found =
      attractors_of(basins_of(oscillator, "x-range=-1:1 y-range=-1:1 dt=0.3"));
  ASSERT_EQ(found.size(), 1);
  ASSERT_EQ(found[0].points.size(), 1);
  EXPECT_NEAR(found[0].points[0][0], 1 / (1.0 / 9 - 1), 1e-3);
}

TEST(Basin, SmallOrDistantWellsAreToldApart) {
  const std::string wells =
      "coordinates = ['x', 'z']\nparameters = { a = 0, s = 1 }\nlet = { u = '(x - a)/s' }\n"
      "lagrangian = '(u_dot^2 + z_dot^2 + u^2 - z^2)/2 - u^4/4'\ndissipation = '(u_dot^2 + "
      "z_dot^2)/4'";
  for (const std::string view : {"set.s=1e-4 set.z=1 x-range=-2e-4:2e-4 y-range=-2e-4:2e-4",
                                 "set.a=3000 x-range=2998:3002 y-range=-2:2"}) {
    const std::vector<std::string> names = label_names(basins_of(wells, "y=x_dot dt=0.1 " + view));
    ASSERT_EQ(names.size(), 2) << view;
    EXPECT_NE(names[0], names[1]);
  }
}

TEST(Basin, ALightlyDampedPendulumHangsInTheEnd) {
  EXPECT_THAT(label_names(basins_of("", "damping=0.03")), ElementsAre("at rest at (0, 0)"));
}

TEST(Basin, ASaddleOnWhichStartsRestIsNoAttractor) {
  const std::string ridge =
      "coordinates = ['x', 'y']\nlagrangian = '(x_dot^2 + y_dot^2 - x^2 + y^2)/2 - y^4/4'\n"
      "dissipation = '(x_dot^2 + y_dot^2)/2'";
  const MapPlan plan = basins_of(ridge, "y=x_dot x-range=-1:1 y-range=-1:1 size=2");
  EXPECT_THAT(attractors_of(plan), testing::IsEmpty());
  EXPECT_THAT(plan.warnings, testing::Contains(HasSubstr("no point of rest")));
  EXPECT_EQ(results_of(plan).tally.not_yet, 4);
}

TEST(Basin, TheRecipeListsTheAttractorsAndAListMayBeGiven) {
  const MapPlan found = basins_of("duffing.toml", "x-range=-2:2 y-range=-2:2 size=5 t-max=300");
  const std::string list = found.recipe.resolved("attractors").value_or("");
  EXPECT_THAT(format_recipe(found.recipe), HasSubstr(list));
  const std::string second = list.substr(list.find(';') + 1);
  const Map both = results_of(found);
  const Map one = results_of(make_plan(found.recipe.with("attractors", second)));
  for (std::size_t i = 0; i < both.values.size(); ++i) {
    EXPECT_EQ(one.values[i], both.values[i] == 2 ? 1 : HUGE_VAL);
  }
  EXPECT_THAT([&] { make_plan(found.recipe.with("attractors", "at 1 within 1 1")); },
              testing::ThrowsMessage<BadInput>(HasSubstr("the 2 coordinates and rates")));
}

TEST(Basin, WhatHasNoFixedAttractorsIsRefused) {
  expect_refusal("map=basin", "without friction", "--damping");
  expect_refusal("map=basin damping=1 y=g y-range=1:2", "move with g", "section");
  expect_refusal("map=basin damping=1 g=0 alpha=1", "more than 64 attractors", "--map state");
  const std::string unstated =
      "coordinates = ['x']\nlagrangian = 'x_dot^2/2 - x^2'\nforces = { x = 'sin(t) - x_dot' }";
  EXPECT_THAT([&] { basins_of(unstated, "x-range=0:1 y-range=0:1"); },
              testing::ThrowsMessage<BadInput>(HasSubstr("needs the drive's period")));
}

TEST(Basin, TheTimeToSettleIsSmoothBetweenStepsAndBetweenPeriods) {
  // Released at x with the rate -x, it moves as x exp(-t), and so enters a ball of radius 0.1 when
  // t = ln(10 sqrt(2) x).
  const std::string oscillator =
      "coordinates = ['x']\nlagrangian = 'x_dot^2/2 - x^2/2'\n"
      "dissipation = 'x_dot^2'\n";
  for (const std::string drive : {"", "forces = { x = '1e-12*cos(t)' }\nperiod = '2'"}) {
    for (const double x : {0.05, 1.0, 1.01, 7.0}) {
      const Recipe recipe =
          system_recipe(oscillator + drive,
                        fmt::format("map=basin size=1 center={},{} span=1e-3 dt=0.05 t-max=20 "
                                    "precision=f64 shade=true",
                                    x, -x));
      const Map map = results_of(make_plan(recipe.with("attractors", "at 0 0 within 0.1 0.1")));
      EXPECT_EQ(map.values[0], 1);
      // The estimate is exact for such a decay, which leaves the error of RK4.
      EXPECT_NEAR(map.values[1], std::max(std::log(10 * std::sqrt(2) * x), 0.0), 1e-5) << drive;
    }
  }
}

TEST_P(AnyBackend, BasinsAreTheSameEverywhere) {
  static const MapPlan plan = system_plan(
      "duffing.toml", "map=basin x-range=-2:2 y-range=-2:2 size=5 t-max=90 precision=f32");
  const Map own = results_of(plan, backend());
  EXPECT_GT(std::ranges::count(own.values, 1.0), 3);
  EXPECT_GT(std::ranges::count(own.values, 2.0), 3);
  EXPECT_TRUE(same_bits(own.values, results_of(plan).values));

  const Map timed = results_of(with_times(plan), backend());
  EXPECT_TRUE(same_bits(timed.values, results_of(with_times(plan)).values));
  for (std::size_t i = 0; i < own.values.size(); ++i) EXPECT_EQ(timed.values[2 * i], own.values[i]);
}

}  // namespace
}  // namespace chaosmap::test
