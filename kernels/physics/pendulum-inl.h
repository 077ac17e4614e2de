// The double pendulum's state and its equations of motion; docs/physics.md derives them.
//
// Each arm is a vector, not an angle, so a step needs no trigonometry. The units are those in which
// the fewest constants survive: time counts half steps, the lower arm's vector has length 1, and
// the upper arm's has length B/C, which is l1 over the lower arm's length as a simple pendulum.
#if defined(CHAOSMAP_PHYSICS_PENDULUM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_PHYSICS_PENDULUM_INL_H
#undef CHAOSMAP_PHYSICS_PENDULUM_INL_H
#else
#define CHAOSMAP_PHYSICS_PENDULUM_INL_H
#endif

#include "physics/elementary-inl.h"
#include "physics/mechanics.h"
#include "physics/real-inl.h"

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

/// The units of a Pendulum.
struct Units {
  Units(const Mechanics& mechanics, double dt) : reach(mechanics.B / mechanics.C), time(dt / 2) {}

  double reach;  ///< The length of the upper arm's vector.
  double time;   ///< In seconds.
};

template <class Coefficient>
struct Equations {
  Equations(const Mechanics& m, const Units& units)
      : least_inertia(m.A / m.C - units.reach * units.reach),
        upper_gravity(-m.G1 / m.B * units.time * units.time),
        lower_gravity(-m.G2 / m.C * units.time * units.time) {}

  /// Lagrange's equations, divided by C. With (s, c) the bend, they read
  ///
  ///     (A/C) a1 + c a2 = f1
  ///         c a1 +   a2 = f2
  template <class Real>
  CHAOSMAP_INLINE Slope<Real> slope(const Pendulum<Real>& pendulum) const {
    const auto& [upper, lower] = pendulum;
    const auto [s, c] = bend_of(pendulum);
    const Real f1 = fma(s, square(lower.rate), upper_gravity * upper.sin);
    const Real f2 = fnma(s, square(upper.rate), lower_gravity * lower.sin);
    // The determinant A/C - c², in a form that stays positive and loses nothing to cancellation.
    const Real a1 = quotient(fnma(c, f2, f1), square_plus(s, least_inertia));
    const Real a2 = fnma(c, a1, f2);
    return {{upper, a1}, {lower, a2}};
  }

  Coefficient least_inertia;
  Coefficient upper_gravity, lower_gravity;
};

CHAOSMAP_END_TARGET

#endif
