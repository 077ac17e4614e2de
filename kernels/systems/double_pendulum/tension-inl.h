// The forces that keep two bobs at their arms' lengths, and the observer of the least of them.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_TENSION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_TENSION_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_TENSION_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_TENSION_INL_H
#endif

#include <cmath>

#include "systems/double_pendulum/coefficients-inl.h"
#include "systems/double_pendulum/observer-inl.h"

CHAOSMAP_BEGIN_TARGET

/// Reads the tensions of bobs without friction, in newtons.
template <class Real>
struct TensionGauge {
  PerArm<Real> bob;  ///< m l, over the squared unit of time.
  Real upper_share;  ///< C/A, which turns the upper arm's Field into one on its bob alone.

  /// Newton's law for each bob, along its arm.
  CHAOSMAP_LONG PerArm<Real> read(const Pendulum<Real>& pendulum,
                                  const LaneCoefficients<Real>& coefficients,
                                  const Real& stroke) const {
    const auto& [upper, lower] = pendulum;
    const Real a1 = Terms{.driven = true}.slope(pendulum, coefficients, stroke).upper.acceleration;
    const auto [s, c] = bend_of(pendulum);
    const Real elbow = fnma(a1, s, square(upper.rate) * c);  // Its acceleration, up the lower arm.
    const Real second =
        bob.lower * fma(coefficients.coupling, elbow,
                        square_plus(lower.rate, coefficients.lower.at(stroke).pull_on(lower)));
    const Real first =
        bob.upper *
        square_plus(upper.rate, upper_share * coefficients.upper.at(stroke).pull_on(upper));
    return {fma(second, c, first), second};
  }
};

template <class T>
CHAOSMAP_INLINE TensionGauge<T> gauge_of(const SiCoefficients<AtLeastDouble<T>>& si,
                                         const Units& units) {
  const auto squared_time = square(AtLeastDouble<T>(units.time));
  return {{static_cast<T>(si.bob1 / squared_time), static_cast<T>(si.bob2 / squared_time)},
          static_cast<T>(si.lagrangian.C / si.lagrangian.A)};
}

/// The least tension in either arm so far.
struct LeastTension : Observer {
  using Observer::Observer;
  static constexpr bool times_an_event = false;
  static constexpr bool needs_coefficients = true;

  template <class Real>
  struct State : Observer::State<Real> {
    TensionGauge<Real> gauge;
    PerArm<Real> tension, rise;  ///< Now, and over the last step.
    Real least;
  };

  template <class T>
  CHAOSMAP_INLINE State<T> begin(const PhasePointFor<T>& start, const PoseFor<T>& pose) const {
    return {Observer::begin<T>(start, pose)};
  }

  template <class T>
  CHAOSMAP_INLINE void attach(State<T>& state, const SiCoefficients<AtLeastDouble<T>>& si,
                              const LaneCoefficients<T>& coefficients) const {
    state.gauge = gauge_of<T>(si, units);
    state.tension = state.gauge.read(state.pendulums[0], coefficients, coefficients.stroke());
    state.least = lesser(state.tension.upper, state.tension.lower);
  }

  /// `length` is the step's, as a fraction of a whole one.
  template <class Real>
  CHAOSMAP_INLINE void watch(const State<Real>& before, State<Real>& after,
                             const LaneCoefficients<Real>& coefficients, const Real& length) const {
    after.gauge = before.gauge;
    after.tension = before.gauge.read(after.pendulums[0], coefficients, coefficients.stroke());
    after.rise = {after.tension.upper - before.tension.upper,
                  after.tension.lower - before.tension.lower};
    const Real upper = lowest(before.tension.upper, before.rise.upper, after.rise.upper, length);
    const Real lower = lowest(before.tension.lower, before.rise.lower, after.rise.lower, length);
    after.least = lesser(lesser(lesser(upper, lower), before.least),
                         lesser(after.tension.upper, after.tension.lower));
  }

  template <class T>
  CHAOSMAP_INLINE double measure(const State<T>& state, double /*energy_error*/) const {
    return double{state.least};
  }

 private:
  /// Where a reading is lower than those on either side, the bottom of the parabola through the
  /// three; else the reading. The slope over a sliver of a step would be mostly rounding.
  template <class Real>
  static CHAOSMAP_LONG Real lowest(const Real& reading, const Real& rise_before,
                                   const Real& rise_after, const Real& length) {
    const Mask<Real> dips =
        both(both(rise_before < Real(0), Real(0) < rise_after), Real(0.01) < length);
    if (!any(dips)) return reading;
    const Real curve = (rise_after / length - rise_before) / (Real(1) + length);
    return select(dips, reading - square(rise_before + curve) / (Real(4) * curve), reading);
  }
};

CHAOSMAP_END_TARGET

#endif
