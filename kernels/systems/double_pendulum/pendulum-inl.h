// The double pendulum's state and its equations of motion; docs/physics.md derives them.
//
// Each arm is a vector, not an angle, so a step needs no trigonometry. The units are those in which
// the fewest constants survive: time counts half steps, the lower arm's vector has length 1, and
// the upper arm's has length B/C, which is l1 over the lower arm's length as a simple pendulum.
// In the general kernels, where B/C may differ between lanes, both vectors have length 1.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_PENDULUM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_PENDULUM_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_PENDULUM_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_PENDULUM_INL_H
#endif

#include <array>
#include <cstddef>

#include "numbers/elementary-inl.h"
#include "numbers/real-inl.h"
#include "systems/double_pendulum/config.h"

CHAOSMAP_BEGIN_TARGET

template <class Real>
struct Arm {
  Real sin, cos;  ///< Of the angle from straight down, times the arm's length.
  Real rate;
};

template <class Real>
struct Pendulum {
  Arm<Real> upper, lower;
};

/// The time derivative of an arm. That of its vector is left as a product, rate * (cos, -sin), so
/// that a stepper can fuse the multiplication into its own sum.
template <class Real>
struct ArmSlope {
  Arm<Real> arm;
  Real acceleration;
};

template <class Real>
struct Slope {
  ArmSlope<Real> upper, lower;
};

/// A slope with its products worked out, to start a sum with.
template <class Real>
CHAOSMAP_INLINE Arm<Real> change_of(const ArmSlope<Real>& slope) {
  const auto& [sin, cos, rate] = slope.arm;
  return {.sin = rate * cos, .cos = fnma(rate, sin, Real(0)), .rate = slope.acceleration};
}

template <class Real>
CHAOSMAP_INLINE Pendulum<Real> change_of(const Slope<Real>& slope) {
  return {change_of(slope.upper), change_of(slope.lower)};
}

/// base + weight * slope.
template <class Real, class Weight>
CHAOSMAP_INLINE Arm<Real> along(const Arm<Real>& base, const Weight& weight,
                                const ArmSlope<Real>& slope) {
  const Real turn = weight * slope.arm.rate;
  return {.sin = fma(turn, slope.arm.cos, base.sin),
          .cos = fnma(turn, slope.arm.sin, base.cos),
          .rate = fma(weight, slope.acceleration, base.rate)};
}

/// base + weight * change.
template <class Real, class Weight>
CHAOSMAP_INLINE Arm<Real> along(const Arm<Real>& base, const Weight& weight,
                                const Arm<Real>& change) {
  return {.sin = fma(weight, change.sin, base.sin),
          .cos = fma(weight, change.cos, base.cos),
          .rate = fma(weight, change.rate, base.rate)};
}

template <class Real, class Weight, class Change>
CHAOSMAP_INLINE Pendulum<Real> along(const Pendulum<Real>& base, const Weight& weight,
                                     const Change& change) {
  return {along(base.upper, weight, change.upper), along(base.lower, weight, change.lower)};
}

/// The elbow's angle phi, as a vector as long as the upper arm's.
template <class Real>
CHAOSMAP_INLINE Heading<Real> bend_of(const Pendulum<Real>& pendulum) {
  const auto& [upper, lower] = pendulum;
  return {.sin = fnma(lower.cos, upper.sin, lower.sin * upper.cos),
          .cos = fma(lower.sin, upper.sin, lower.cos * upper.cos)};
}

/// The length of a whole step, in a Pendulum's unit of time.
constexpr double step_length = 2;

/// The units of a Pendulum.
struct Units {
  Units(const Coefficients& lagrangian, double dt)
      : reach(lagrangian.B / lagrangian.C), time(dt / step_length) {}
  /// For pendulums that differ in their arms: both vectors have length 1.
  explicit Units(double dt) : reach(1), time(dt / step_length) {}

  double reach;  ///< The length of the upper arm's vector.
  double time;   ///< In seconds.
};

/// One number for each arm.
template <class Real>
struct PerArm {
  Real upper, lower;
};

/// Solves Lagrange's equations, divided by C, for the accelerations. With (s, c) the bend as a
/// vector of length B/C, they read
///
///     (A/C) a1 + c a2 = f1
///         c a1 +   a2 = f2
template <class Real, class Coefficient>
CHAOSMAP_INLINE PerArm<Real> accelerations(const Heading<Real>& bend, const PerArm<Real>& f,
                                           const Coefficient& least_inertia) {
  const auto& [s, c] = bend;
  // The determinant A/C - c², in a form that stays positive and loses nothing to cancellation.
  const Real a1 = quotient(fnma(c, f.lower, f.upper), square_plus(s, least_inertia));
  return {a1, fnma(c, a1, f.lower)};
}

/// The motion under these torques, which are divided by C too.
template <class Real, class Coefficient>
CHAOSMAP_INLINE Slope<Real> slope_under(const PerArm<Real>& torque, const Pendulum<Real>& pendulum,
                                        const Heading<Real>& bend,
                                        const Coefficient& least_inertia) {
  const auto& [upper, lower] = pendulum;
  const Real f1 = fma(bend.sin, square(lower.rate), torque.upper);
  const Real f2 = fnma(bend.sin, square(upper.rate), torque.lower);
  const auto [a1, a2] = accelerations<Real>(bend, {f1, f2}, least_inertia);
  return {{upper, a1}, {lower, a2}};
}

/// The plain pendulum: gravity alone, and the same coefficients in every lane.
template <class Coefficient>
struct Equations {
  Equations(const Coefficients& m, const Units& units)
      : least_inertia(m.A / m.C - units.reach * units.reach),
        upper_gravity(-m.G1 / m.B * units.time * units.time),
        lower_gravity(-m.G2 / m.C * units.time * units.time) {}

  template <class Real>
  CHAOSMAP_INLINE Slope<Real> slope(const Pendulum<Real>& pendulum) const {
    const Heading<Real> bend = bend_of(pendulum);
    const PerArm<Real> torque{upper_gravity * pendulum.upper.sin,
                              lower_gravity * pendulum.lower.sin};
    return slope_under(torque, pendulum, bend, least_inertia);
  }

  Coefficient least_inertia;
  Coefficient upper_gravity, lower_gravity;
};

CHAOSMAP_END_TARGET

#endif
