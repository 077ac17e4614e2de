// The observer that CONTRIBUTING.md shows, in both forms of the kernels.

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "integrate/trial-inl.h"
#include "support/phase_points.h"
#include "systems/double_pendulum/general_motion-inl.h"

namespace chaosmap::physics {
namespace {

/// From -1, hanging, to 1, upright.
struct Height : Observer {
  using Observer::Observer;
  static constexpr bool times_an_event = false;

  template <class T>
  CHAOSMAP_INLINE double measure(const State<T>& state, double /*energy_error*/) const {
    return -double{state.pendulums[0].lower.cos};
  }
};

template <template <class, class, class> class Motion, class T>
double height_after(double duration, const PhasePoint& start) {
  const Trial<Motion, Height, T> trial(test::on_phase_points({{.t_max = duration, .dt = 1e-3}}));
  const auto released = trial.release(test::PhasePoints({start}).starts(), 0);
  auto state = released.state;
  const int steps = trial.whole_steps();
  for (int i = 0; i < steps; ++i) state = trial.step(state);
  return trial.judge(trial.settle(state, trial.next_length(steps)), steps, released.energies).value;
}

TEST(Height, FollowsTheSlowNormalMode) {
  // With equal bobs and arms, the lower arm swings √2 times as far, at a frequency² of (2 - √2)
  // g/l.
  const double amplitude = 1e-3 * std::numbers::sqrt2;
  const PhasePoint start{.theta = 1e-3, .theta2 = amplitude};
  const double time = 0.4;
  const double angle = amplitude * std::cos(std::sqrt((2 - std::numbers::sqrt2) * 9.81) * time);

  // The arm is 3e-7 above its lowest point. Linear theory is off by about the amplitude to the
  // fourth.
  const double tolerance = 1e-11;
  EXPECT_NEAR((height_after<PlainMotion, double>(time, start)), -std::cos(angle), tolerance);
  EXPECT_NEAR((height_after<GeneralMotion, F64x2>(time, start)), -std::cos(angle), tolerance);
}

}  // namespace
}  // namespace chaosmap::physics
