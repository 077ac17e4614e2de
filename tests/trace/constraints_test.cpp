// The kernels' motion and tensions, held to Newton's laws.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/traces.h"
#include "trace/cartesian.h"

namespace chaosmap::test {
namespace {

const std::string uneven_pendulum =
    "m1=0.7 m2=1.9 l1=1.3 l2=0.6 g=7 theta=2 phi=-1 alpha=0.5 beta=-2 t-max=2 integrator=rk8 "
    "dt=0.001 ";
const std::string drive = "drive-x=0.07 drive-y=-0.12 drive-frequency=9 ";
constexpr CartesianBobs fixed{0.7, 1.9, 1.3, 0.6, 7, {}, 0};
constexpr CartesianBobs shaken{0.7, 1.9, 1.3, 0.6, 7, {0.07, -0.12}, 9};

Vector elbow(const Row& row) { return {row["x1"], row["y1"]}; }
Vector tip(const Row& row) { return {row["x2"], row["y2"]}; }

CartesianBobs::State state_of(const CartesianBobs& bobs, const Row& row) {
  return bobs.start(row["t"], row["theta"], row["theta2"], row["alpha"], row["omega2"]);
}

TEST(Constraints, ACartesianSolverAgreesOnMotionAndTensions) {
  for (const auto& [bobs, forces] : {std::pair{fixed, std::string()}, std::pair{shaken, drive}}) {
    const std::vector<Row> rows = trace_of(uneven_pendulum + forces, {.every = "0.0625"}).rows;
    ASSERT_EQ(rows.size(), 33);
    CartesianBobs::State state = bobs.start(0, 2, 1, 0.5, -1.5);
    double t = 0;
    for (const Row& row : rows) {
      state = bobs.advance(state, t, row["t"], 2000);
      t = row["t"];
      // The other solver's own error at this step, grown by the chaos; tensions reach hundreds.
      EXPECT_LT(abs(elbow(row) - state[0]), 1e-10) << t;
      EXPECT_LT(abs(tip(row) - state[1]), 1e-10) << t;
      EXPECT_NEAR(row["tension1"], bobs.l1 * bobs.multipliers(t, state)[0], 1e-7) << t;
      EXPECT_NEAR(row["tension2"], bobs.l2 * bobs.multipliers(t, state)[1], 1e-7) << t;
    }
  }
}

TEST(Constraints, TheTensionMapHoldsTheCartesianSolversLeastTension) {
  const MapPlan plan = plan_of(
      "map=tension m1=0.7 m2=1.9 l1=1.3 l2=0.6 g=7 t-max=1 size=3 center=1,-1 span=4 precision=f64 "
      "dt=0.001 " +
      drive);
  const Map map = map_of(plan);
  for (int i = 0; i < 9; ++i) {
    const PhasePoint start = pendulum_experiment_of(plan).grid.at(plan.starts(), i);
    CartesianBobs::State state = shaken.start(0, start.theta, start.theta2, 0, 0);
    double least = INFINITY;
    for (int step = 0; step <= 50'000; ++step) {
      const auto [lambda1, lambda2] = shaken.multipliers(step * 2e-5, state);
      least = std::min({least, shaken.l1 * lambda1, shaken.l2 * lambda2});
      state = shaken.advance(state, step * 2e-5, (step + 1) * 2e-5, 1);
    }
    // The parabola leaves the cube of the step. The least of the samples would be off by 1e-3.
    EXPECT_NEAR(map.values[i], least, 2e-5) << i;
  }
}

/// The most work that the forces of constraint, m a less the weight, do when either angle alone is
/// moved by a radian with time frozen.
double virtual_work(const CartesianBobs& bobs, const std::string& forces) {
  constexpr double h = 0.001;
  const std::vector<Row> rows = trace_of(uneven_pendulum + forces).rows;
  double most = 0;
  for (std::size_t i = 2; i + 2 < rows.size(); i += 10) {
    const auto acceleration = [&](auto position) {
      return (16.0 * (position(rows[i - 1]) + position(rows[i + 1])) - position(rows[i - 2]) -
              position(rows[i + 2]) - 30.0 * position(rows[i])) /
             (12 * h * h);
    };
    const Vector on_elbow = bobs.m1 * (acceleration(elbow) + Vector(0, bobs.g));
    const Vector on_tip = bobs.m2 * (acceleration(tip) + Vector(0, bobs.g));
    const double by_theta = dot(on_elbow + on_tip, std::polar(bobs.l1, rows[i]["theta"]));
    const double by_theta2 = dot(on_tip, std::polar(bobs.l2, rows[i]["theta2"]));
    most = std::max({most, std::abs(by_theta), std::abs(by_theta2)});
  }
  return most;
}

TEST(Constraints, DoNoWorkOnVirtualDisplacements) {
  // The forces reach hundreds of newtons, and this is the error of the differences.
  EXPECT_LT(virtual_work(fixed, ""), 2e-3);
  EXPECT_LT(virtual_work(shaken, drive), 2e-3);
  EXPECT_GT(virtual_work(fixed, "model=tutorial"), 10);  // No arms could move bobs like that.
}

TEST(Constraints, OnAMovingPivotDoWorkEqualToTheChangeInEnergy) {
  const std::vector<Row> rows = trace_of(uneven_pendulum + drive).rows;
  ASSERT_EQ(rows.size(), 2001);
  const auto energy = [](const Row& row) {
    const auto [r1, r2, v1, v2] = state_of(shaken, row);
    return shaken.m1 * (norm(v1) / 2 + shaken.g * r1.imag()) +
           shaken.m2 * (norm(v2) / 2 + shaken.g * r2.imag());
  };
  const auto power = [](const Row& row) {
    const auto [r1, r2, v1, v2] = state_of(shaken, row);
    return -row["tension1"] * dot((r1 - shaken.pivot(row["t"])) / shaken.l1, v1) -
           row["tension2"] * dot((r2 - r1) / shaken.l2, v2 - v1);
  };
  double work = 0;
  double most = 0;
  for (std::size_t i = 2; i < rows.size(); i += 2) {
    work += 0.001 / 3 * (power(rows[i - 2]) + 4 * power(rows[i - 1]) + power(rows[i]));
    ASSERT_NEAR(work, energy(rows[i]) - energy(rows[0]), 1e-5) << i;  // Simpson's error.
    most = std::max(most, std::abs(work));
  }
  EXPECT_GT(most, 5);
}

TEST(Friction, OnlyEverTakesEnergyAwayAndAtRayleighsRate) {
  for (const std::string model : {"point", "rods"}) {
    const std::vector<Row> rows = trace_of(uneven_pendulum + "damping=0.4 model=" + model).rows;
    const auto loss = [](const Row& row) {
      return 0.4 * (row["alpha"] * row["alpha"] + row["beta"] * row["beta"]);
    };
    double lost = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
      ASSERT_LT(rows[i]["energy"], rows[i - 1]["energy"]) << i;
      if (i % 2 == 0)
        lost += 0.001 / 3 * (loss(rows[i - 2]) + 4 * loss(rows[i - 1]) + loss(rows[i]));
    }
    EXPECT_NEAR(rows.front()["energy"] - rows.back()["energy"], lost, 1e-6);
    EXPECT_FALSE(rows.back().cells.contains("tension1"));
  }
}

TEST(Tutorial, ReleasedLevelItsUpperBobFallsAtTwiceG) {
  for (const auto& [model, gs] : {std::pair{"point", 1}, std::pair{"tutorial", 2}}) {
    const Row end = trace_of(std::string("theta=pi/2 t-max=1e-3 model=") + model).rows.back();
    EXPECT_NEAR(-2 * end["y1"] / 1e-6, gs * 9.81, 1e-6);
  }
}

}  // namespace
}  // namespace chaosmap::test
