// The base of the pendulum's observers, each of which redefines the members that it needs to
// change, and adds what trial-inl.h asks of an observer. One that times an event also gives the
// general pendulum its `closest_approach(before, after, terms)`.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_OBSERVER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_OBSERVER_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_OBSERVER_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_OBSERVER_INL_H
#endif

#include <array>

#include "systems/double_pendulum/pose-inl.h"

CHAOSMAP_BEGIN_TARGET

struct Observer {
  Observer(const PendulumExperiment& /*experiment*/, const Units& pendulum_units)
      : units(pendulum_units) {}

  /// True for one that has `attach` and `watch`, which only the general pendulum can serve.
  static constexpr bool needs_coefficients = false;

  /// A struct of nothing but Reals. The stepper moves its `pendulums`.
  template <class Real>
  struct State {
    std::array<Pendulum<Real>, 1> pendulums;
  };

  template <class T>
  CHAOSMAP_INLINE State<T> begin(const PhasePointFor<T>& /*start*/, const PoseFor<T>& pose) const {
    return {{pendulum_of<T>(pose, units)}};
  }

  /// Fills in the rest of `after`, once its pendulums have moved.
  template <class AnyState>
  CHAOSMAP_INLINE void complete(const AnyState& /*before*/, AnyState& /*after*/) const {}

  /// Called after each step where there is friction, for whatever else may die away.
  template <class AnyState>
  CHAOSMAP_INLINE void prevent_underflow(AnyState& /*state*/) const {}

  /// True if the event can be ruled out at once, for the experiment's coefficients or for `m`.
  static CHAOSMAP_INLINE bool out_of_reach(const Energy& /*energy*/) { return false; }
  static CHAOSMAP_INLINE bool out_of_reach(const Energy& /*energy*/, const Coefficients& /*m*/) {
    return false;
  }

  Units units;
};

/// The share of a step at which a rate passes through zero, in the `wanted` lanes where it does;
/// else 1.
template <class Real>
CHAOSMAP_INLINE Real turning_point(const Real& before, const Real& after,
                                   const Mask<Real>& wanted) {
  const Mask<Real> turns = both(wanted, before * after < Real(0));
  return any(turns) ? select(turns, before / (before - after), Real(1)) : Real(1);
}

/// How well the integration kept the energy: a map of numerical error, not of the physics.
struct EnergyError : Observer {
  using Observer::Observer;
  static constexpr bool times_an_event = false;

  template <class T>
  CHAOSMAP_INLINE double measure(const State<T>& /*state*/, double energy_error) const {
    return energy_error;
  }
};

CHAOSMAP_END_TARGET

#endif
