// Every flip rule in one observer, for the general kernels, where a branch costs little beside a
// step.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_ANY_FLIP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_ANY_FLIP_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_ANY_FLIP_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_ANY_FLIP_INL_H
#endif

#include <cmath>

#include "systems/double_pendulum/flip-inl.h"

CHAOSMAP_BEGIN_TARGET

/// True in the lanes where an arm is more than a right angle from upright.
template <class Real>
CHAOSMAP_INLINE Mask<Real> has_fallen(const Arm<Real>& arm) {
  return Real(0) < arm.cos;
}

/// Like flip_margin. An arm that was released fallen is past the event all along.
template <class Real>
CHAOSMAP_INLINE Real fall_margin(const Arm<Real>& before, const Arm<Real>& after,
                                 const Arm<Real>& now) {
  return select(has_fallen(before), Real(-1),
                select(has_fallen(after), now.cos / (before.cos - after.cos), Real(INFINITY)));
}

class AnyFlip : public ElbowFlip {
 public:
  using ElbowFlip::ElbowFlip;

  template <class Real>
  CHAOSMAP_INLINE void complete(const State<Real>& before, State<Real>& after) const {
    after.bend_sin = before.bend_sin;
    if (rule_ == FlipRule::elbow) ElbowFlip::complete(before, after);
  }

  template <class Real>
  CHAOSMAP_INLINE Mask<Real> happened(const State<Real>& before, const State<Real>& after) const {
    switch (rule_) {
      case FlipRule::upper: return ArmFlip<FlipRule::upper>::happened(before, after);
      case FlipRule::lower: return ArmFlip<FlipRule::lower>::happened(before, after);
      case FlipRule::elbow: return ElbowFlip::happened(before, after);
      case FlipRule::fall: return either(is_down(before), is_down(after));
      case FlipRule::either: break;
    }
    return ArmFlip<FlipRule::either>::happened(before, after);
  }

  template <class Real>
  CHAOSMAP_INLINE Real margin(const State<Real>& before, const State<Real>& after,
                              const State<Real>& now) const {
    const auto [upper, lower] = margins(before, after, now);
    return lesser(upper, lower);
  }

  template <class Real, class Terms>
  CHAOSMAP_INLINE Real closest_approach(const State<Real>& before, const State<Real>& after,
                                        const Terms& /*terms*/) const {
    const auto& [upper, lower] = before.pendulums[0];
    const auto& end = after.pendulums[0];
    if (rule_ == FlipRule::elbow) {
      return turns_near(before.bend_sin, lower.rate - upper.rate, end.lower.rate - end.upper.rate);
    }
    const bool falls = rule_ == FlipRule::fall;
    const Real first = turns_near(falls ? upper.cos : upper.sin, upper.rate, end.upper.rate);
    const Real second = turns_near(falls ? lower.cos : lower.sin, lower.rate, end.lower.rate);
    if (rule_ == FlipRule::upper) return first;
    return rule_ == FlipRule::lower ? second : lesser(first, second);
  }

  /// 1 or 2 for the upper arm, counter-clockwise or clockwise, and 3 or 4 for the lower arm or the
  /// elbow.
  template <class Real>
  CHAOSMAP_INLINE Real label(const State<Real>& before, const State<Real>& after) const {
    const auto [upper, lower] = margins(before, after, before);
    const auto& arms = before.pendulums[0];
    const Real lower_side = rule_ == FlipRule::elbow ? before.bend_sin : arms.lower.sin;
    const Real side = select(upper < lower, arms.upper.sin, lower_side);
    // An arm on the right goes over the top counter-clockwise, and falls clockwise.
    const Mask<Real> clockwise = rule_ == FlipRule::fall ? Real(0) < side : side < Real(0);
    return select(upper < lower, Real(1), Real(3)) + select(clockwise, Real(1), Real(0));
  }

 private:
  /// Where an angle turns back, if it is within reach of closing the `gap`. An angle that slows
  /// down during a step moves by less than its first rate times the step.
  template <class Real>
  static CHAOSMAP_INLINE Real turns_near(const Real& gap, const Real& rate_before,
                                         const Real& rate_after) {
    return turning_point(rate_before, rate_after,
                         square(gap) < square(Real(step_length) * rate_before));
  }

  template <class Real>
  static CHAOSMAP_INLINE Mask<Real> is_down(const State<Real>& state) {
    return either(has_fallen(state.pendulums[0].upper), has_fallen(state.pendulums[0].lower));
  }

  template <class Real>
  CHAOSMAP_LONG PerArm<Real> margins(const State<Real>& before, const State<Real>& after,
                                     const State<Real>& now) const {
    const auto& from = before.pendulums[0];
    const auto& to = after.pendulums[0];
    const auto& at = now.pendulums[0];
    const Real never(INFINITY);
    if (rule_ == FlipRule::elbow) return {never, ElbowFlip::margin(before, after, now)};
    if (rule_ == FlipRule::fall) {
      return {fall_margin(from.upper, to.upper, at.upper),
              fall_margin(from.lower, to.lower, at.lower)};
    }
    return {rule_ == FlipRule::lower ? never : flip_margin(from.upper, to.upper, at.upper),
            rule_ == FlipRule::upper ? never : flip_margin(from.lower, to.lower, at.lower)};
  }
};

CHAOSMAP_END_TARGET

#endif
