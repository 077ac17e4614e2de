// Starts that are given by their energy or their momenta.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>

#include "backends/backend_suite.h"
#include "lagrangian/systems.h"
#include "support/refusal.h"

namespace chaosmap::test {
namespace {

Row first_row(const std::string& system, const std::string& settings) {
  return system_trace(system, settings + " t-max=0.01").rows.front();
}

TEST(Energy, ThePendulumKeepsWhatIsGivenAndSolvesForTheRest) {
  const auto start = [](const std::string& rates) {
    Row row = first_row("", "theta=0.7 phi=0.4 m2=2 l2=0.5 " + rates);
    const double coupling = std::cos(row["phi"]);  // A = 3, B = 1 and C = 1/2.
    row.cells["p1"] = fmt::to_string(3 * row["alpha"] + coupling * row["omega2"]);
    row.cells["p2"] = fmt::to_string(coupling * row["alpha"] + row["omega2"] / 2);
    return row;
  };
  for (const auto& [rates, kept, value, solved] : {std::tuple("", "beta", 0.0, "alpha"),
                                                   {"omega2=1", "omega2", 1.0, "alpha"},
                                                   {"p2=1.5", "p2", 1.5, "alpha"},
                                                   {"p-phi=-1", "p2", -1.0, "alpha"},
                                                   {"alpha=1", "alpha", 1.0, "beta"},
                                                   {"p1=2", "p1", 2.0, "omega2"},
                                                   {"solve=omega2", "alpha", 0.0, "omega2"}}) {
    const Row row = start(std::string("energy=5 ") + rates);
    EXPECT_NEAR(row["energy"], 5, 1e-13) << rates;
    EXPECT_NEAR(row[kept], value, 1e-14) << rates;
    EXPECT_GT(row[solved], 0) << rates;  // The other root is below zero.
  }
  const Row row = start("p-theta=3 p-phi=1");
  EXPECT_NEAR(row["p1"], 2, 1e-14);
  EXPECT_NEAR(row["p2"], 1, 1e-14);
}

TEST(Energy, ASystemWithTermsLinearInItsRatesGetsItToo) {
  const std::string magnetic_field =
      "coordinates = ['x', 'y', 'z']\nlagrangian = '(x_dot^2 + y_dot^2 + z_dot^2)/2 + "
      "x_dot*z_dot/3 + x*y_dot - y*x_dot - z^2'";
  const Row row =
      first_row(magnetic_field, "set.x=1 set.y=2 set.z=0.5 set.p_z=0.25 set.y_dot=1 energy=4");
  EXPECT_NEAR(row["energy"], 4, 1e-14);
  EXPECT_NEAR(row["p_z"], 0.25, 1e-15);
  EXPECT_EQ(row["y_dot"], 1);
  EXPECT_GT(row["x_dot"], 0);
}

TEST_P(AnyBackend, AStartIsForbiddenJustWhereItsPotentialIsAboveTheEnergy) {
  // The plain kernels, the general ones, and the compiled Lagrangian.
  for (const std::string method : {"precision=f32", "precision=f64x2", "map=megno precision=f64"}) {
    const MapPlan plan = plan_of("y=theta2 size=7 energy=-3 t-max=0.2 " + method);
    const Map map = results_of(plan, backend());
    for (std::size_t i = 0; i < map.values.size(); ++i) {
      const Start start = start_at(plan.starts(), static_cast<std::int64_t>(i));
      const bool is_too_high = -9.81 * (2 * std::cos(start[0].hi) + std::cos(start[1].hi)) > -3;
      EXPECT_EQ(map.status[i] == Status::forbidden, is_too_high) << method << " " << i;
    }
    EXPECT_GT(map.tally.forbidden, 0);
    EXPECT_EQ(map.tally.failed, 0);
    EXPECT_TRUE(same_bits(map.values, results_of(plan).values)) << method;
  }
}

TEST(Energy, ThePendulumsOwnKernelsAgreeWithAChainOnAnEnergyAxis) {
  const std::string view =
      "y=energy y-range=-20:40 x-range=-2:2 size=5 t-max=2 precision=f64 dt=0.002 ";
  const Map own = map_of(plan_of(view + "x=theta2 p2=1"));
  const Map chain = map_of(system_plan("chain-2", view + "x=theta2 set.p_theta2=1"));
  EXPECT_GT(own.tally.measured, 5);
  for (std::size_t i = 0; i < own.values.size(); ++i) {
    EXPECT_EQ(own.status[i], chain.status[i]) << i;
    // Off the unit circles their equations differ, and so do RK4's errors, of about 1e-8.
    if (own.status[i] != Status::forbidden) expect_time(own.values[i], chain.values[i], 1e-7);
  }
}

TEST(Energy, ARecipeThatWasWrittenSolvesForTheSameRate) {
  for (const std::string view :
       {"energy=2", "y=energy y-range=0:9", "y=p1 y-range=-2:2 energy=9"}) {
    const MapPlan plan = plan_of("size=3 t-max=3 " + view);
    const Recipe again =
        parse_recipe(format_recipe(plan.recipe), "written", double_pendulum_schema());
    EXPECT_TRUE(
        same_bits(map_of(make_plan(again.with("dt", fmt::to_string(plan.experiment.dt)))).values,
                  map_of(plan).values));
  }
}

TEST(Energy, ContradictionsAreRefused) {
  expect_refusal("energy=1 alpha=1 p2=1", "alpha is given and p2 is given", "leave one out");
  expect_refusal("energy=1 alpha=0 beta=0", "energy needs a rate", "--solve alpha");
  expect_refusal("energy=1 alpha=1 solve=alpha", "solve", "alpha is given");
  expect_refusal("energy=1 y=p2 y-range=0:1 solve=beta", "solve", "p2 varies");
  expect_refusal("solve=beta", "solve", "--energy");
  expect_refusal("p1=1 p-phi=1", "p1 cannot go with p-phi", "p1 and p2");
  expect_refusal("p2=1 omega2=1", "omega2", "cannot go with p2");
  expect_refusal("energy=1 model=tutorial", "tutorial", "no Lagrangian");
  expect_refusal("map=sali model=tutorial", "tutorial", "no Lagrangian");
}

}  // namespace
}  // namespace chaosmap::test
