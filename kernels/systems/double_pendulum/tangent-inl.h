// A pendulum with an infinitesimal displacement, and the observer of that displacement's growth.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_TANGENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_TANGENT_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_TANGENT_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_TANGENT_INL_H
#endif

#include <array>

#include "numbers/dual-inl.h"
#include "systems/double_pendulum/observer-inl.h"

CHAOSMAP_BEGIN_TARGET

/// A displacement of theta, theta2, w1 and w2, in radians and seconds.
using Tangent = std::array<double, 4>;

template <class T>
CHAOSMAP_INLINE Arm<Dual<T>> displaced(const Arm<T>& arm, double angle, double rate) {
  const AtLeastDouble<T> turn(angle);
  return {{arm.sin, static_cast<T>(arm.cos * turn)},
          {arm.cos, static_cast<T>(-arm.sin * turn)},
          {arm.rate, static_cast<T>(rate)}};
}

template <class T>
CHAOSMAP_INLINE Pendulum<Dual<T>> displaced(const Pendulum<T>& pendulum, const Tangent& tangent,
                                            const Units& units) {
  return {displaced(pendulum.upper, tangent[0], tangent[2] * units.time),
          displaced(pendulum.lower, tangent[1], tangent[3] * units.time)};
}

template <class T>
CHAOSMAP_INLINE Arm<T> undisplaced(const Arm<Dual<T>>& arm) {
  return {arm.sin.value, arm.cos.value, arm.rate.value};
}

template <class T>
CHAOSMAP_INLINE Pendulum<T> undisplaced(const Pendulum<Dual<T>>& pendulum) {
  return {undisplaced(pendulum.upper), undisplaced(pendulum.lower)};
}

template <class T>
CHAOSMAP_INLINE Pendulum<T> undisplaced(const Pendulum<T>& pendulum) {
  return pendulum;
}

template <class T>
CHAOSMAP_INLINE double angle_displacement(const Arm<Dual<T>>& arm) {
  const Arm<double> value{double{arm.sin.value}, double{arm.cos.value}};
  return (value.cos * double{arm.sin.delta} - value.sin * double{arm.cos.delta}) /
         squared_length(value);
}

template <class T>
CHAOSMAP_INLINE Tangent tangent_of(const Pendulum<Dual<T>>& pendulum, const Units& units) {
  const auto& [upper, lower] = pendulum;
  return {angle_displacement(upper), angle_displacement(lower),
          double{upper.rate.delta} / units.time, double{lower.rate.delta} / units.time};
}

/// The mean rate at which a tangent vector grows, in 1/s.
class Lyapunov : public Observer {
 public:
  static constexpr bool times_an_event = false;

  Lyapunov(const PendulumExperiment& experiment, const Units& pendulum_units)
      : Observer(experiment, pendulum_units), t_max_(experiment.t_max) {}

  static CHAOSMAP_INLINE Tangent first_tangent() { return {0.5, 0.5, 0.5, 0.5}; }

  template <class Real>
  struct State {
    std::array<Pendulum<Dual<Real>>, 1> pendulums;
    Real rescalings;  ///< How often the tangent has been scaled down, less how often up.
  };

  template <class T>
  CHAOSMAP_INLINE State<T> begin(const PhasePointFor<T>& /*start*/, const PoseFor<T>& pose) const {
    return {{displaced(pendulum_of<T>(pose, units), first_tangent(), units)}, T(0)};
  }

  /// Keeps the tangent from overflowing. A power of two scales it without rounding.
  template <class Real>
  CHAOSMAP_INLINE void complete(const State<Real>& before, State<Real>& after) const {
    auto& [upper, lower] = after.pendulums[0];
    after.rescalings = before.rescalings;
    // Watching the rates is enough: any growth of the angles' displacements comes through them.
    const Mask<Real> large =
        Real(shrinkage * shrinkage) < square_plus(upper.rate.delta, square(lower.rate.delta));
    if (!any(large)) return;
    const Real factor = select(large, Real(1 / shrinkage), Real(1));
    shrink(upper, factor);
    shrink(lower, factor);
    after.rescalings = before.rescalings + select(large, Real(1), Real(0));
  }

  /// Keeps the tangent from underflowing, and from pointing along an arm. Errors put a little of it
  /// there, where nothing damps it, and it would soon be all that is left.
  template <class Real>
  CHAOSMAP_INLINE void prevent_underflow(State<Real>& state) const {
    auto& [upper, lower] = state.pendulums[0];
    const Real squared_size = keep_across(upper) + keep_across(lower);
    const Mask<Real> small = squared_size < Real(1 / (shrinkage * shrinkage));
    if (!any(small)) return;
    const Real factor = select(small, Real(shrinkage), Real(1));
    shrink(upper, factor);
    shrink(lower, factor);
    state.rescalings = state.rescalings - select(small, Real(1), Real(0));
  }

  template <class T>
  CHAOSMAP_INLINE double measure(const State<T>& state, double /*energy_error*/) const {
    const auto [a, b, c, d] = tangent_of(state.pendulums[0], units);
    const double growth = logarithm(a * a + b * b + c * c + d * d) / 2;
    return (growth + double{state.rescalings} * logarithm(shrinkage)) / t_max_;
  }

 private:
  static constexpr double shrinkage = 0x1p40;

  template <class Real>
  static CHAOSMAP_INLINE void shrink(Arm<Dual<Real>>& arm, const Real& factor) {
    arm.sin.delta = arm.sin.delta * factor;
    arm.cos.delta = arm.cos.delta * factor;
    arm.rate.delta = arm.rate.delta * factor;
  }

  /// Drops the displacement along an arm of length 1. Returns the squared size of what is left.
  template <class Real>
  static CHAOSMAP_INLINE Real keep_across(Arm<Dual<Real>>& arm) {
    const Real stretch = fma(arm.sin.value, arm.sin.delta, arm.cos.value * arm.cos.delta);
    arm.sin.delta = fnma(stretch, arm.sin.value, arm.sin.delta);
    arm.cos.delta = fnma(stretch, arm.cos.value, arm.cos.delta);
    return square_plus(arm.sin.delta, square_plus(arm.cos.delta, square(arm.rate.delta)));
  }

  double t_max_;
};

CHAOSMAP_END_TARGET

#endif
