// A straightforward, competent program: RK4 on the angles, with library sines, constants worked out
// once, an early exit and the energy bound. It shares no arithmetic with our kernels.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "systems/double_pendulum/kernels.h"

namespace chaosmap {

/// The batch must be one of the built-in pendulum.
inline PendulumExperiment pendulum_experiment_of(const Batch& batch) {
  return dynamic_cast<const PendulumKernels&>(batch.kernels).with_config(batch.experiment);
}

template <class T>
class Textbook {
 public:
  explicit Textbook(const PendulumExperiment& experiment)
      : grid_(experiment.grid),
        A_(experiment.lagrangian.A),
        B_(experiment.lagrangian.B),
        C_(experiment.lagrangian.C),
        G1_(experiment.lagrangian.G1),
        G2_(experiment.lagrangian.G2),
        dt_(experiment.dt),
        steps_(static_cast<std::int32_t>(std::lround(experiment.t_max / experiment.dt))),
        flips_(experiment.map == MapKind::flip) {}

  CHAOSMAP_INLINE Outcome operator()(const Starts& starts, std::int64_t index) const {
    const PhasePoint start = grid_.at(starts, index);
    return flips_ ? flip_time(start) : energy_error(start);
  }

 private:
  /// When either arm first flips.
  CHAOSMAP_INLINE Outcome flip_time(const PhasePoint& start) const {
    State y = state_of(start);
    if (energy(y) < -std::abs(G1_ - G2_)) return {INFINITY, Status::never};
    for (std::int32_t step = 0; step < steps_; ++step) {
      const State next = rk4(y);
      if (const T after = height(next); after > pi) {
        const T before = height(y);
        return {(step + (pi - before) / (after - before)) * dt_, Status::value, false, step + 1};
      }
      y = next;
    }
    return {INFINITY, Status::not_yet, false, steps_};
  }

  CHAOSMAP_INLINE Outcome energy_error(const PhasePoint& start) const {
    State y = state_of(start);
    const T at_start = energy(y);
    for (std::int32_t step = 0; step < steps_; ++step) y = rk4(y);
    return {std::abs(energy(y) - at_start) / (2 * (G1_ + G2_)), Status::value, false, steps_};
  }

  static constexpr T pi = std::numbers::pi_v<T>;

  struct State {
    T theta, phi, alpha, beta;

    CHAOSMAP_INLINE State plus(T h, const State& k) const {
      return {theta + h * k.theta, phi + h * k.phi, alpha + h * k.alpha, beta + h * k.beta};
    }
  };

  /// With both arms within pi of straight down.
  static CHAOSMAP_INLINE State state_of(const PhasePoint& start) {
    const auto wrapped = [](T angle) { return angle - 2 * pi * std::rint(angle / (2 * pi)); };
    const T theta = wrapped(start.theta);
    return {theta, wrapped(start.theta2) - theta, T(start.w1), T(start.w2 - start.w1)};
  }

  static CHAOSMAP_INLINE T height(const State& y) {
    const T upper = std::abs(y.theta);
    const T lower = std::abs(y.theta + y.phi);
    return upper > lower ? upper : lower;
  }

  CHAOSMAP_INLINE State slope(const State& y) const {
    const T s = std::sin(y.phi);  // Compilers make one call of these two.
    const T c = std::cos(y.phi);
    const T w2 = y.alpha + y.beta;
    const T f1 = B_ * s * w2 * w2 - G1_ * std::sin(y.theta);
    const T f2 = -B_ * s * y.alpha * y.alpha - G2_ * std::sin(y.theta + y.phi);
    const T inverse = 1 / (A_ * C_ - B_ * B_ * c * c);
    const T a1 = (C_ * f1 - B_ * c * f2) * inverse;
    const T a2 = (A_ * f2 - B_ * c * f1) * inverse;
    return {y.alpha, y.beta, a1, a2 - a1};
  }

  CHAOSMAP_INLINE State rk4(const State& y) const {
    const State k1 = slope(y);
    const State k2 = slope(y.plus(dt_ / 2, k1));
    const State k3 = slope(y.plus(dt_ / 2, k2));
    const State k4 = slope(y.plus(dt_, k3));
    return y.plus(dt_ / 6, k1.plus(2, k2).plus(2, k3).plus(1, k4));
  }

  CHAOSMAP_INLINE T energy(const State& y) const {
    const T w2 = y.alpha + y.beta;
    return A_ * y.alpha * y.alpha / 2 + B_ * y.alpha * w2 * std::cos(y.phi) + C_ * w2 * w2 / 2 -
           G1_ * std::cos(y.theta) - G2_ * std::cos(y.theta + y.phi);
  }

  PlainGrid grid_;
  T A_, B_, C_, G1_, G2_;
  T dt_;
  std::int32_t steps_;
  bool flips_;
};

}  // namespace chaosmap
