// The general stepper's order, which any wrong coefficient or stage of the drive would lower.

#include <gtest/gtest.h>

#include <cmath>

#include "integrate/trial-inl.h"
#include "systems/double_pendulum/general_motion-inl.h"

namespace chaosmap::physics {
namespace {

/// A short, gentle swing: over a chaotic one the error would measure the chaos instead.
std::array<Wide, PendulumQuantity::count> swing(bool forced) {
  std::array<Wide, PendulumQuantity::count> start{
      {{0.4}, {-0.7}, {}, {}, {0.7}, {1.9}, {1.3}, {0.6}, {7}}};
  if (forced) {
    start[PendulumQuantity::damping] = {0.3};
    start[PendulumQuantity::drive_x] = {0.05};
    start[PendulumQuantity::drive_y] = {0.1};
    start[PendulumQuantity::drive_frequency] = {6};
  }
  return start;
}

template <class T>
auto after(Integrator integrator, bool forced, double duration, double steps) {
  const Trial<GeneralMotion, EnergyError, T> trial(
      PendulumExperiment{{.t_max = duration, .dt = duration / steps, .integrator = integrator},
                         {.driven = forced, .damped = forced}});
  const auto start = swing(forced);
  auto state = trial.release({start, Starts::Table{}, 1}, 0).state;
  for (int i = 0; i < trial.whole_steps(); ++i) state = trial.step(state);
  return trial.partial_step(state, trial.next_length(trial.whole_steps()));
}

double order_of(Integrator integrator, bool forced, double duration, int steps) {
  const auto sine = [&](int count) {
    return after<F64x2>(integrator, forced, duration, count).pendulums[0].lower.sin;
  };
  return std::log2((sine(steps) - sine(2 * steps)).hi / (sine(2 * steps) - sine(4 * steps)).hi);
}

TEST(Tableau, HalvingTheStepShowsEachMethodsOrder) {
  for (const bool forced : {false, true}) {
    // Wide enough for the next term of the series, too narrow for another order.
    EXPECT_NEAR(order_of(Integrator::rk4, forced, 1, 1024), 4, 0.2);
    EXPECT_NEAR(order_of(Integrator::rk8, forced, 2, 1024), 8, 0.2);
  }
}

TEST(Tableau, Rk8KeepsItsOrderFarBelowTheRoundingOfDoubles) {
  // The errors here are below 1e-26. Coefficients good to only 20 digits would show order 1 or 2.
  EXPECT_NEAR(order_of(Integrator::rk8, true, 1, 4096), 8, 0.2);
}

TEST(Tableau, AShortLastStepKeepsTheOrderUnderADrive) {
  const auto sine = [](double steps) {
    return after<double>(Integrator::rk8, true, 1, steps).pendulums[0].lower.sin;
  };
  EXPECT_NEAR(sine(200.3), sine(256), 1e-13);
}

TEST(Drive, KeepsItsPhaseInF32OverAMillionSteps) {
  // The phase reaches 60000 rad, which a float holds only to 0.004.
  const auto phasor = after<float>(Integrator::rk4, true, 1e4, 1e6).coefficients.phasor;
  EXPECT_NEAR(phasor.cos.hi, std::cos(6e4), 2e-7);
  EXPECT_NEAR(phasor.sin.hi, std::sin(6e4), 2e-7);
}

}  // namespace
}  // namespace chaosmap::physics
