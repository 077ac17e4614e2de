// The life of one pendulum, the same on every back end:
//
//     release -> step, step, ... -> settle -> judge
//
// A back end decides only which pendulum is in which lane. It steps a pendulum until `happened` is
// true or the whole steps are used up, and hands `settle` the state from before the last step.
#if defined(CHAOSMAP_INTEGRATE_TRIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_INTEGRATE_TRIAL_INL_H
#undef CHAOSMAP_INTEGRATE_TRIAL_INL_H
#else
#define CHAOSMAP_INTEGRATE_TRIAL_INL_H
#endif

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "systems/double_pendulum/any_flip-inl.h"
#include "systems/double_pendulum/general_motion-inl.h"
#include "systems/double_pendulum/plain_motion-inl.h"

CHAOSMAP_BEGIN_TARGET

/// Supplies `release`, `step`, `side_step` and `errors_of`.
template <class Observer, class T, class Real>
using MotionOf = std::conditional_t<is_general<Observer>, GeneralMotion<Observer, T, Real>,
                                    PlainMotion<Observer, T, Real>>;

/// `T` is the experiment's precision, and `Real` holds one or more lanes of it.
template <class Observer, class T, class Real = T>
class Trial : public MotionOf<Observer, T, Real> {
  using Motion = MotionOf<Observer, T, Real>;

 public:
  template <class Number>
  using State = typename Observer::template State<Number>;
  using typename Motion::Energies;

  using Motion::errors_of;
  using Motion::observer;
  using Motion::side_step;
  using Motion::step;

  /// Where a pendulum's last step led.
  template <class Number>
  struct Ending {
    State<Number> state;
    /// When it happened, as a fraction of a whole step, or its name; negative if it did not.
    Number event;
  };

  explicit Trial(const Experiment& experiment)
      : Motion(experiment, Schedule(experiment.dt, experiment.t_max).dt),
        schedule_(experiment.dt, experiment.t_max),
        latest_(static_cast<Value>(schedule_.t_max)),
        // RK4's error typically falls to 1e-12 of a step, and the longer steps' to their rounding.
        guesses_(experiment.integrator == Integrator::rk4 ? 3 : 5),
        names_event_(experiment.names_flip) {
    if (latest_ > schedule_.t_max) latest_ = std::nextafter(latest_, Value(0));
  }

  CHAOSMAP_INLINE std::int32_t whole_steps() const { return schedule_.whole_steps; }

  static CHAOSMAP_INLINE Outcome never() { return {.value = INFINITY, .status = Status::never}; }

  CHAOSMAP_INLINE State<Real> step(const State<Real>& state) const {
    std::array next{state};
    step({state}, next);
    return next[0];
  }

  CHAOSMAP_INLINE auto happened(const State<Real>& before, const State<Real>& after) const {
    if constexpr (looks_within) {
      return either(observer().happened(before, after), graze(before, after, Real(1)) < Real(1));
    } else if constexpr (Observer::times_an_event) {
      return observer().happened(before, after);
    } else {
      return false;
    }
  }

  /// The length of the step that follows so many others, as a fraction of a whole one.
  CHAOSMAP_INLINE T next_length(std::int32_t steps) const {
    return steps < schedule_.whole_steps ? T(1) : static_cast<T>(schedule_.last_step);
  }

  /// Takes the last step, and finds the event in it.
  CHAOSMAP_INLINE Ending<Real> settle(const State<Real>& before, Real length) const {
    State<Real> after = side_step(before, length);  // NOLINT(misc-const-correctness)
    if constexpr (looks_within) {
      if (const Real share = graze(before, after, length); any(share < Real(1))) {
        length = length * share;
        after = side_step(before, length);
      }
    }
    if constexpr (Observer::times_an_event) {
      const Mask<Real> found = observer().happened(before, after);
      if constexpr (can_name) {
        if (names_event_) return {after, select(found, observer().name(before, after), Real(-1))};
      }
      if (any(found)) return {after, select(found, locate(before, after, length), Real(-1))};
    }
    return {after, Real(-1)};
  }

  /// `steps` counts those before the last.
  CHAOSMAP_INLINE Outcome judge(const Ending<T>& ending, std::int32_t steps,
                                const Energies& at_start) const {
    const Errors errors = errors_of(ending.state, at_start);
    if (errors.failed()) return {NAN, Status::failed, true, steps + 1};
    const bool drifted = errors.worst > drift_threshold;

    if constexpr (Observer::times_an_event) {
      const double event{ending.event};
      if (event < 0) return {INFINITY, Status::not_yet, drifted, steps + 1};
      if (can_name && names_event_) return {event, Status::value, drifted, steps + 1};
      const auto time = static_cast<Value>((steps + event) * schedule_.dt);
      return {lesser(time, latest_), Status::value, drifted, steps + 1};
    } else {
      const auto value = static_cast<Value>(observer().measure(ending.state, errors.energy));
      if (!(value < INFINITY)) return {NAN, Status::failed, true, steps + 1};
      return {value, Status::value, drifted, steps + 1};
    }
  }

 private:
  /// What a map holds: never more than a double.
  using Value = std::conditional_t<is_pair<T>, double, T>;

  static constexpr bool can_name = std::is_base_of_v<AnyFlip, Observer>;

  /// rk8's steps are long enough to hide an event that is undone at once. The plain pendulum's are
  /// not worth the time.
  static constexpr bool looks_within = is_general<Observer> && Observer::times_an_event;

  /// A share of the step by which such an event has happened, or 1.
  CHAOSMAP_INLINE Real graze(const State<Real>& before, const State<Real>& after,
                             const Real& length) const {
    const Real share = observer().closest_call(before, after, this->terms());
    if (!any(share < Real(1))) return share;
    return select(observer().happened(before, side_step(before, length * share)), share, Real(1));
  }

  /// Finds the margin's root by the Pegasus method (Dowell and Jarratt, 1972): false position,
  /// with the stale end's value scaled down. Each guess is tried by a step from `before`, so the
  /// time is as accurate as the stepper.
  CHAOSMAP_INLINE Real locate(const State<Real>& before, const State<Real>& after,
                              const Real& length) const {
    Real a(0);
    Real b = length;
    Real fa = observer().margin(before, after, before);
    Real fb = observer().margin(before, after, after);
    const Mask<Real> already = fa < Real(0);
    CHAOSMAP_KEEP_LOOP
    for (int guess = 0; guess < guesses_; ++guess) {
      const Real x = fma(share(fb, -fa), a - b, b);
      const Real fx = observer().margin(before, after, side_step(before, x));
      const Mask<Real> crossed = fx * fb < Real(0);
      a = select(crossed, b, a);
      fa = select(crossed, fb, fa * share(fb, fx));
      b = x;
      fb = fx;
    }
    return select(already, Real(0), fma(share(fb, -fa), a - b, b));
  }

  /// part / (part + rest) for two numbers of one sign, and 0 if both are 0.
  static CHAOSMAP_INLINE Real share(const Real& part, const Real& rest) {
    const Real ratio = part / (part + rest);
    return select(Real(0) < ratio, lesser(ratio, Real(1)), Real(0));
  }

  Schedule schedule_;
  Value latest_;  ///< The last Value that is not past t-max.
  int guesses_;   ///< In `locate`.
  bool names_event_;
};

CHAOSMAP_END_TARGET

#endif
