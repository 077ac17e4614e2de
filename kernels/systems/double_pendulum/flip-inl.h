// Observers of the first flip.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_FLIP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_FLIP_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_FLIP_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_FLIP_INL_H
#endif

#include <array>
#include <cmath>

#include "systems/double_pendulum/observer-inl.h"

CHAOSMAP_BEGIN_TARGET

/// True in the lanes where an angle passed an odd multiple of pi during the last step.
template <class Real, class Angle>
CHAOSMAP_INLINE Mask<Real> passed_upright(const Real& sin_before, const Angle& after) {
  // The sine also changes sign at the bottom of a swing; the cosine tells the two apart. An angle
  // that starts upright makes the product zero, so leaving upright is no flip.
  return both(sin_before * after.sin < Real(0), after.cos < Real(0));
}

/// How far an angle still is from upright, as a share of its move in this step. In that measure two
/// arms that flip in one step approach at the same pace, so the lesser of the two is smooth as
/// well.
template <class Real>
CHAOSMAP_INLINE Real short_of_upright(const Real& sin_before, const Real& sin_after,
                                      const Real& sin_now) {
  return sin_now / (sin_before - sin_after);
}

/// The least potential energy at which the rule's angle can be pi: the other arm hangs straight
/// down. A fall takes no energy at all.
CHAOSMAP_INLINE double flip_barrier(FlipRule rule, const Coefficients& m) {
  const double upper = m.G1 - m.G2;
  if (rule == FlipRule::upper) return upper;
  if (rule == FlipRule::lower) return -upper;
  return rule == FlipRule::fall ? -HUGE_VAL : -::fabs(upper);
}

/// What all flip observers share: the energy bound.
class FlipBarrier : public Observer {
 public:
  static constexpr bool times_an_event = true;

  FlipBarrier(const PendulumExperiment& experiment, const Units& pendulum_units)
      : Observer(experiment, pendulum_units),
        rule_(experiment.flip),
        barrier_(flip_barrier(rule_, experiment.lagrangian)) {}

  CHAOSMAP_INLINE bool out_of_reach(const Energy& energy) const { return below(energy, barrier_); }
  CHAOSMAP_INLINE bool out_of_reach(const Energy& energy, const Coefficients& m) const {
    return below(energy, flip_barrier(rule_, m));
  }

 protected:
  FlipRule rule_;

 private:
  static CHAOSMAP_INLINE bool below(const Energy& energy, double barrier) {
    // The margin covers the energy's rounding, so that "never" is a proof.
    return energy.total + 1e-14 * energy.scale <= barrier;
  }

  double barrier_;
};

/// Infinite for an arm that does not flip in this step.
template <class Real>
CHAOSMAP_INLINE Real flip_margin(const Arm<Real>& before, const Arm<Real>& after,
                                 const Arm<Real>& now) {
  return select(passed_upright(before.sin, after), short_of_upright(before.sin, after.sin, now.sin),
                Real(INFINITY));
}

/// An arm goes over the top: the upper one, the lower one or either.
template <FlipRule rule>
struct ArmFlip : FlipBarrier {
  using FlipBarrier::FlipBarrier;

  template <class Real>
  static CHAOSMAP_INLINE Mask<Real> happened(const State<Real>& before, const State<Real>& after) {
    const Mask<Real> upper =
        passed_upright(before.pendulums[0].upper.sin, after.pendulums[0].upper);
    const Mask<Real> lower =
        passed_upright(before.pendulums[0].lower.sin, after.pendulums[0].lower);
    if constexpr (rule == FlipRule::upper) return upper;
    if constexpr (rule == FlipRule::lower) return lower;
    return either(upper, lower);
  }

  template <class Real>
  static CHAOSMAP_INLINE Real margin(const State<Real>& before, const State<Real>& after,
                                     const State<Real>& now) {
    const Real upper =
        flip_margin(before.pendulums[0].upper, after.pendulums[0].upper, now.pendulums[0].upper);
    const Real lower =
        flip_margin(before.pendulums[0].lower, after.pendulums[0].lower, now.pendulums[0].lower);
    if constexpr (rule == FlipRule::upper) return upper;
    if constexpr (rule == FlipRule::lower) return lower;
    return lesser(upper, lower);
  }
};

/// The lower arm folds past the upper one.
struct ElbowFlip : FlipBarrier {
  using FlipBarrier::FlipBarrier;

  template <class Real>
  struct State : Observer::State<Real> {
    /// Carried along because two rounded arms cannot show that they start exactly folded.
    Real bend_sin;
  };

  template <class T>
  CHAOSMAP_INLINE State<T> begin(const PhasePointFor<T>& start, const PoseFor<T>& pose) const {
    const Pendulum<T> pendulum = pendulum_of<T>(pose, units);
    const bool folded = double{start_heading(start.theta2 - start.theta, start).sin} == 0;
    return {{{pendulum}}, folded ? T(0) : bend_of(pendulum).sin};
  }

  template <class Real>
  CHAOSMAP_INLINE void complete(const State<Real>& /*before*/, State<Real>& after) const {
    after.bend_sin = bend_of(after.pendulums[0]).sin;
  }

  template <class Real>
  static CHAOSMAP_INLINE Mask<Real> happened(const State<Real>& before, const State<Real>& after) {
    return passed_upright(before.bend_sin, bend_of(after.pendulums[0]));
  }

  template <class Real>
  static CHAOSMAP_INLINE Real margin(const State<Real>& before, const State<Real>& after,
                                     const State<Real>& now) {
    return short_of_upright(before.bend_sin, after.bend_sin, now.bend_sin);
  }
};

CHAOSMAP_END_TARGET

#endif
