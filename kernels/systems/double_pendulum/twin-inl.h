// Observers of a pendulum and its twin, which starts with epsilon added to theta.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_TWIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_TWIN_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_TWIN_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_TWIN_INL_H
#endif

#include <array>
#include <numbers>

#include "systems/double_pendulum/observer-inl.h"

CHAOSMAP_BEGIN_TARGET

class Twins : public Observer {
 public:
  Twins(const PendulumExperiment& experiment, const Units& pendulum_units)
      : Observer(experiment, pendulum_units),
        epsilon_(experiment.epsilon),
        upper_weight_(1 / square(units.reach)),
        rate_weight_(1 / square(units.time)) {}

  template <class Real>
  struct State {
    std::array<Pendulum<Real>, 2> pendulums;
  };

  template <class T>
  CHAOSMAP_INLINE State<T> begin(const PhasePointFor<T>& /*start*/, const PoseFor<T>& pose) const {
    // With phi kept, both arms turn. Turning them keeps more of epsilon than adding it to an angle.
    const auto offset = heading_of(AtLeastDouble<T>(epsilon_));
    const PoseFor<T> twin{{offset_by(offset, pose.arms.upper), offset_by(offset, pose.arms.lower)}};
    return {{pendulum_of<T>(pose, units), pendulum_of<T>(twin, units)}};
  }

  /// Euclidean in both arms' sines, cosines and rates, so that an angle's wrapping cannot make it
  /// large.
  template <class Real>
  CHAOSMAP_INLINE Real squared_distance(const State<Real>& state) const {
    const auto& [a, b] = state.pendulums;
    const Real upper = square_plus(a.upper.sin - b.upper.sin, square(a.upper.cos - b.upper.cos));
    const Real lower = square_plus(a.lower.sin - b.lower.sin, square(a.lower.cos - b.lower.cos));
    const Real rates =
        square_plus(a.upper.rate - b.upper.rate, square(a.lower.rate - b.lower.rate));
    return fma(Real(rate_weight_), rates, fma(Real(upper_weight_), upper, lower));
  }

 protected:
  /// Half the rate at which the squared distance grows, for arms of length 1.
  template <class AnyState, class Terms>
  CHAOSMAP_LONG auto parting_rate(const AnyState& state, const Terms& terms) const {
    const auto& [a, b] = state.pendulums;
    const auto da = change_of(terms.slope(a, state.coefficients, state.coefficients.stroke()));
    const auto db = change_of(terms.slope(b, state.coefficients, state.coefficients.stroke()));
    return parting_rate(a.upper, b.upper, da.upper, db.upper) +
           parting_rate(a.lower, b.lower, da.lower, db.lower);
  }

 private:
  template <class Real>
  CHAOSMAP_INLINE Real parting_rate(const Arm<Real>& a, const Arm<Real>& b, const Arm<Real>& da,
                                    const Arm<Real>& db) const {
    const Real rates = Real(rate_weight_) * (a.rate - b.rate) * (da.rate - db.rate);
    return fma(a.sin - b.sin, da.sin - db.sin, fma(a.cos - b.cos, da.cos - db.cos, rates));
  }

  template <class Number>
  static CHAOSMAP_INLINE Arm<Number> offset_by(const Heading<Number>& offset,
                                               const Arm<Number>& arm) {
    const auto [sin, cos] = turned({arm.sin, arm.cos}, offset);
    return {sin, cos, arm.rate};
  }

  double epsilon_;
  double upper_weight_, rate_weight_;
};

/// When the distance first exceeds the threshold.
class Divergence : public Twins {
 public:
  static constexpr bool times_an_event = true;

  Divergence(const PendulumExperiment& experiment, const Units& pendulum_units)
      : Twins(experiment, pendulum_units), squared_threshold_(square(experiment.threshold)) {}

  template <class Real>
  CHAOSMAP_INLINE Mask<Real> happened(const State<Real>& /*before*/,
                                      const State<Real>& after) const {
    return Real(squared_threshold_) < squared_distance(after);
  }

  /// The distance spikes when an arm whips round, and a spike's tip can be shorter than a step.
  template <class AnyState, class Terms>
  CHAOSMAP_INLINE auto closest_approach(const AnyState& before, const AnyState& after,
                                        const Terms& terms) const {
    using Real = decltype(squared_distance(before));
    const Mask<Real> near =
        Real(squared_threshold_ / 2) < squared_distance(before) + squared_distance(after);
    if (!any(near)) return Real(1);
    const Real at_first = parting_rate(before, terms);
    return turning_point(at_first, parting_rate(after, terms), both(near, Real(0) < at_first));
  }

  /// As a share of the threshold, so that a tiny one cannot underflow.
  template <class Real>
  CHAOSMAP_INLINE Real margin(const State<Real>& /*before*/, const State<Real>& /*after*/,
                              const State<Real>& now) const {
    return Real(1) - squared_distance(now) / Real(squared_threshold_);
  }

 private:
  double squared_threshold_;
};

/// The distance at t-max, as its logarithm to base 10.
struct Separation : Twins {
  using Twins::Twins;
  static constexpr bool times_an_event = false;

  template <class T>
  CHAOSMAP_INLINE double measure(const State<T>& state, double /*energy_error*/) const {
    return logarithm(double{squared_distance(state)}) * (std::numbers::log10e / 2);
  }
};

CHAOSMAP_END_TARGET

#endif
