// The general pendulum: its own coefficients in each lane, a moving pivot, and friction.
// docs/physics.md derives the equations. Both arms' vectors have length 1.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_COEFFICIENTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_COEFFICIENTS_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_COEFFICIENTS_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_COEFFICIENTS_INL_H
#endif

#include <type_traits>

#include "systems/double_pendulum/initial_condition-inl.h"
#include "systems/double_pendulum/pendulum-inl.h"

CHAOSMAP_BEGIN_TARGET

/// A Real of two words, if it is not one already.
template <class Real>
using Fine = std::conditional_t<is_pair<Real>, Real, Pair<Real>>;

template <class T>
CHAOSMAP_INLINE Fine<T> fine_of(const F64x2& x) {
  if constexpr (std::is_same_v<T, float>) {
    const auto high = static_cast<float>(x.hi);
    return {high, static_cast<float>(x.hi - high)};
  } else {
    return x;
  }
}

template <class Real>
CHAOSMAP_INLINE Fine<Real> widened(const Real& x) {
  if constexpr (is_pair<Real>) {
    return x;
  } else {
    return {x, Real(0)};
  }
}

template <class Real>
CHAOSMAP_INLINE Real narrowed(const Fine<Real>& x) {
  if constexpr (is_pair<Real>) {
    return x;
  } else {
    return x.hi;
  }
}

/// The force on an arm as the pivot sees it, times the arm's lever. x is to the right and y up.
template <class Real>
struct Field {
  Real x, y;

  template <class Number>
  CHAOSMAP_INLINE Number torque_on(const Arm<Number>& arm) const {
    return fma(x, arm.cos, y * arm.sin);
  }
  CHAOSMAP_INLINE Real pull_on(const Arm<Real>& arm) const { return fnma(y, arm.cos, x * arm.sin); }
};

/// Gravity, and the inertial force when the pivot is at the end of its stroke.
template <class Real>
struct ArmForces {
  Real gravity;
  Field<Real> shake;

  /// With the pivot at this share of its stroke.
  CHAOSMAP_INLINE Field<Real> at(const Real& stroke) const {
    return {shake.x * stroke, fma(shake.y, stroke, gravity)};
  }
};

/// The coefficients in a Pendulum's units and divided by C, with the state of its drive. Nothing
/// but Reals.
template <class Real>
struct LaneCoefficients {
  Real coupling;  ///< B/C.
  Real least_inertia;
  ArmForces<Real> upper, lower;
  Real friction;  ///< Negative: the torque at a joint that turns at unit rate.

  // The pivot follows the cosine of a phasor. Whole steps turn it in twice the
  // precision, so that its phase is good after any number of them.
  Real phasor_rate;
  Heading<Fine<Real>> phasor, phasor_step;

  CHAOSMAP_INLINE Real stroke() const { return narrowed<Real>(phasor.cos); }

  template <class Number>
  CHAOSMAP_INLINE Heading<Number> coupled(const Heading<Number>& bend) const {
    return {coupling * bend.sin, coupling * bend.cos};
  }
};

template <class T, class Number>
CHAOSMAP_INLINE ArmForces<T> forces_of(const Number& weight, const Number& moment,
                                       const SiCoefficients<Number>& si, const Number& scale) {
  const Number shake = moment * square(si.drive_frequency) * scale;
  return {static_cast<T>(-weight * scale),
          {static_cast<T>(shake * si.drive_x), static_cast<T>(shake * si.drive_y)}};
}

/// At t = 0.
template <class T>
CHAOSMAP_LONG LaneCoefficients<T> lane_coefficients_of(const SiCoefficients<AtLeastDouble<T>>& si,
                                                       const Units& units) {
  using Number = AtLeastDouble<T>;
  const auto& [A, B, C, G1, G2] = si.lagrangian;
  const Number time(units.time);
  const Number coupling = B / C;
  const F64x2 turn = F64x2(si.drive_frequency) * F64x2(step_length * units.time);
  const Heading<F64x2> step = turn.hi == 0 ? Heading<F64x2>{F64x2(0), F64x2(1)} : heading_of(turn);
  return {.coupling = static_cast<T>(coupling),
          .least_inertia = static_cast<T>(A / C - square(coupling)),
          .upper = forces_of<T>(G1, si.moment1, si, square(time) / C),
          .lower = forces_of<T>(G2, si.moment2, si, square(time) / C),
          .friction = static_cast<T>(-si.damping * time / C),
          .phasor_rate = static_cast<T>(si.drive_frequency * time),
          .phasor = {Fine<T>(0), Fine<T>(1)},
          .phasor_step = {fine_of<T>(step.sin), fine_of<T>(step.cos)}};
}

/// Which terms the equations have. All lanes agree on it, so a term that is absent costs a branch.
struct Terms {
  bool driven = false, damped = false;
  Model model = Model::point;

  template <class Number, class Real>
  CHAOSMAP_INLINE Slope<Number> slope(const Pendulum<Number>& pendulum,
                                      const LaneCoefficients<Real>& coefficients,
                                      const Real& stroke) const {
    const Heading<Number> bend = coefficients.coupled(bend_of(pendulum));
    const PerArm<Number> torque = torques(pendulum, coefficients, stroke);
    if (model != Model::tutorial)
      return slope_under(torque, pendulum, bend, coefficients.least_inertia);

    // Its mass matrix belongs to the coordinates theta and phi, and theta moves both arms.
    const auto& [upper, lower] = pendulum;
    const Number f1 = fma(bend.sin, square(lower.rate - upper.rate), torque.upper + torque.lower);
    const auto [of_theta, of_phi] =
        accelerations<Number>(bend, {f1, torque.lower}, coefficients.least_inertia);
    return {{upper, of_theta}, {lower, of_theta + of_phi}};
  }

  /// The generalised forces of theta and theta2.
  template <class Number, class Real>
  CHAOSMAP_INLINE PerArm<Number> torques(const Pendulum<Number>& pendulum,
                                         const LaneCoefficients<Real>& coefficients,
                                         const Real& stroke) const {
    const auto& [upper, lower] = pendulum;
    PerArm<Number> torque;
    if (driven) {
      torque = {coefficients.upper.at(stroke).torque_on(upper),
                coefficients.lower.at(stroke).torque_on(lower)};
    } else {
      torque = {coefficients.upper.gravity * upper.sin, coefficients.lower.gravity * lower.sin};
    }
    if (damped) {
      // The elbow's friction holds the lower arm back, and drags the upper one along.
      const Number beta = lower.rate - upper.rate;
      torque = {fma(coefficients.friction, upper.rate - beta, torque.upper),
                fma(coefficients.friction, beta, torque.lower)};
    }
    return torque;
  }
};

CHAOSMAP_END_TARGET

#endif
