#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>

#include "systems/double_pendulum/pose-inl.h"
#include "systems/double_pendulum/rk4-inl.h"
#include "systems/double_pendulum/tangent-inl.h"

namespace chaosmap::physics {
namespace {

constexpr Coefficients equal_bobs = coefficients_of(Model::point, {});
constexpr Parameters lopsided{.m1 = 0.7, .m2 = 1.9, .l1 = 1.3, .l2 = 0.6, .g = 7};

template <class T = double>
Pose after(const Coefficients& lagrangian, const PhasePoint& start, double duration, int steps) {
  const Units units(lagrangian, duration / steps);
  const Equations<T> equations(lagrangian, units);
  std::array pendulums{pendulum_of<T>(pose_of(start), units)};
  for (int i = 0; i < steps; ++i) Rk4<T>{equations}(pendulums);
  return pose_of(pendulums[0], units);
}

double gap(const Pose& a, const Pose& b) {
  const auto arm = [](const Arm<double>& p, const Arm<double>& q) {
    return std::hypot(p.sin - q.sin, p.cos - q.cos, p.rate - q.rate);
  };
  return std::hypot(arm(a.arms.upper, b.arms.upper), arm(a.arms.lower, b.arms.lower));
}

TEST(Rk4, HalvingTheStepCutsTheErrorSixteenfold) {
  for (const Model model : {Model::point, Model::rods}) {
    // A short, gentle swing: over a chaotic one the error would measure the chaos instead.
    const auto pose = [&](int steps) {
      return after(coefficients_of(model, lopsided), {0.4, -0.3}, 1, steps);
    };
    const Pose truth = pose(8192);
    // Wide enough for the next term of the series, too narrow for order 3 or 5.
    EXPECT_NEAR(std::log2(gap(pose(256), truth) / gap(pose(512), truth)), 4, 0.2);
  }
}

TEST(Rk4, AShortStepIsAWholeStepOfThatLength) {
  const PhasePoint start{2, -1, 3, -4};
  const Units units(equal_bobs, 0.01);
  const Equations<double> equations(equal_bobs, units);
  std::array stepped{pendulum_of<double>(pose_of(start), units)};
  Rk4<double, double>{equations, 0.3}(stepped);
  EXPECT_LT(gap(pose_of(stepped[0], units), after(equal_bobs, start, 0.003, 1)), 1e-14);
}

TEST(Tangent, AgreesWithFiniteDifferences) {
  const Coefficients lagrangian = coefficients_of(Model::rods, lopsided);
  const PhasePoint start{2.5, -2, 1, -3};
  const Units units(lagrangian, 0.002);
  const Equations<double> equations(lagrangian, units);
  for (const Tangent v :
       {Tangent{1, 0, 0, 0}, Tangent{0, 1, 0, 0}, Tangent{0, 0, 1, 0}, Tangent{0, 0, 0, 1}}) {
    std::array dual{displaced(pendulum_of<double>(pose_of(start), units), v, units)};
    for (int i = 0; i < 1000; ++i) Rk4<double>{equations}(dual);
    // The values of dual numbers are the plain run's, to the bit.
    EXPECT_EQ(gap(pose_of(undisplaced(dual[0]), units), after(lagrangian, start, 2, 1000)), 0);

    const auto moved = [&](double h) {
      return after(lagrangian,
                   {start.theta + h * v[0], start.theta2 + h * v[1], start.w1 + h * v[2],
                    start.w2 + h * v[3]},
                   2, 1000)
          .arms;
    };
    constexpr double h = 1e-7;
    const Pendulum<double> plus = moved(h);
    const Pendulum<double> minus = moved(-h);
    const auto turn = [](const Arm<double>& a, const Arm<double>& b) {
      return a.sin * b.cos - a.cos * b.sin;
    };
    const Tangent differences{turn(plus.upper, minus.upper), turn(plus.lower, minus.lower),
                              plus.upper.rate - minus.upper.rate,
                              plus.lower.rate - minus.lower.rate};
    const Tangent tangent = tangent_of(dual[0], units);
    // Dividing by h magnifies the rounding of a thousand steps, 1e-14 before it grows, to this.
    const double tolerance = 1e-6 * std::hypot(tangent[2], tangent[3]);
    for (int i = 0; i < 4; ++i) EXPECT_NEAR(tangent[i], differences[i] / (2 * h), tolerance);
  }
}

TEST(Motion, ConservesEnergy) {
  for (const Model model : {Model::point, Model::rods}) {
    const Coefficients lagrangian = coefficients_of(model, lopsided);
    const PhasePoint start{2.5, -2, 1, -3};
    const Energy energy = energy_of(pose_of(start), lagrangian);
    // RK4 leaves about 1e-4 at dt = 0.01, so 1e-11 or so at a fiftieth of that. Any term of the
    // equations that disagreed with the energy would leave an error near 1.
    EXPECT_LT(energy_error(energy, after(lagrangian, start, 10, 50'000), lagrangian), 1e-9);
  }
}

TEST(Motion, ArmsKeepTheirLengthsWithoutBeingRescaled) {
  const Units units(equal_bobs, 0.002);
  const Equations<float> equations(equal_bobs, units);
  std::array pendulums{pendulum_of<float>(pose_of({2.5, -2}), units)};
  for (int i = 0; i < 1'000'000; ++i) Rk4<float>{equations}(pendulums);
  // Roundings of 3e-8 wander a thousand times that far in a million steps; a bias would reach 3e-2.
  EXPECT_LT(length_error(pendulums[0], units), 2e-4);
}

TEST(Motion, SmallSwingsOfEqualBobsHaveTheTextbookNormalModes) {
  constexpr double amplitude = 1e-6;  // Nonlinear terms are smaller by its square.
  for (const double sign : {1.0, -1.0}) {
    const double frequency = std::sqrt((2 - sign * std::numbers::sqrt2) * 9.81);  // 0.7654, 1.8478
    const PhasePoint start{amplitude, sign * std::numbers::sqrt2 * amplitude};
    const auto [upper, lower] = after(equal_bobs, start, 10, 20'000).arms;
    EXPECT_NEAR(upper.sin / start.theta, std::cos(frequency * 10), 1e-8);
    EXPECT_NEAR(lower.sin / start.theta2, std::cos(frequency * 10), 1e-8);
  }
}

}  // namespace
}  // namespace chaosmap::physics
