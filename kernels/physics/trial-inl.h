// The life of one pendulum, the same on every back end:
//
//     release -> step, step, ... -> settle -> judge
//
// A back end decides only which pendulum is in which lane. It steps a pendulum until `happened` is
// true or the whole steps are used up, and hands `settle` the state from before the last step.
#if defined(CHAOSMAP_PHYSICS_TRIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_PHYSICS_TRIAL_INL_H
#undef CHAOSMAP_PHYSICS_TRIAL_INL_H
#else
#define CHAOSMAP_PHYSICS_TRIAL_INL_H
#endif

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "physics/experiment.h"
#include "physics/outcome.h"
#include "physics/pose-inl.h"
#include "physics/rk4-inl.h"
#include "physics/tangent-inl.h"

CHAOSMAP_BEGIN_TARGET

/// `T` is the experiment's precision, and `Real` holds one or more lanes of it.
template <class Observer, class T, class Real = T>
class Trial {
 public:
  template <class Number>
  using State = typename Observer::template State<Number>;

  static constexpr std::size_t pendulums_each = std::tuple_size_v<decltype(State<T>::pendulums)>;
  using Energies = std::array<Energy, pendulums_each>;

  /// Where a pendulum's last step led.
  template <class Number>
  struct Ending {
    State<Number> state;
    Number event;  ///< When it happened, as a fraction of a whole step; negative if it did not.
  };

  explicit Trial(const Experiment& experiment)
      : mechanics_(experiment.mechanics),
        schedule_(experiment.dt, experiment.t_max),
        units_(mechanics_, schedule_.dt),
        observer_(experiment, units_),
        equations_(mechanics_, units_),
        latest_(static_cast<T>(schedule_.t_max)),
        use_energy_bound_(experiment.use_energy_bound) {
    if (latest_ > schedule_.t_max) latest_ = std::nextafter(latest_, T(0));
  }

  CHAOSMAP_INLINE std::int32_t whole_steps() const { return schedule_.whole_steps; }

  struct Release {
    State<T> state;
    Energies energies;
    bool needless;  ///< The outcome is `never()`, with no step taken.
  };

  CHAOSMAP_INLINE Release release(const Start& start) const {
    const Pose pose = pose_of(start);
    Release released{observer_.template begin<T>(start, pose), {energy_of(pose, mechanics_)}};
    for (std::size_t i = 1; i < pendulums_each; ++i) {
      released.energies[i] =
          energy_of(pose_of(undisplaced(released.state.pendulums[i]), units_), mechanics_);
    }
    released.needless = use_energy_bound_ && observer_.out_of_reach(released.energies[0]);
    return released;
  }

  static CHAOSMAP_INLINE Outcome never() { return {.value = INFINITY, .status = Status::never}; }

  /// A whole step for each of several states at once.
  template <std::size_t count>
  CHAOSMAP_INLINE void step(const std::array<State<Real>, count>& now,
                            std::array<State<Real>, count>& next) const {
    apply(Rk4<Real>{equations_}, now, next);
  }

  CHAOSMAP_INLINE State<Real> step(const State<Real>& state) const {
    return apply(Rk4<Real>{equations_}, state);
  }

  CHAOSMAP_INLINE auto happened(const State<Real>& before, const State<Real>& after) const {
    if constexpr (Observer::times_an_event) {
      return observer_.happened(before, after);
    } else {
      return false;
    }
  }

  /// The length of the step that follows so many others, as a fraction of a whole one.
  CHAOSMAP_INLINE T next_length(std::int32_t steps) const {
    return steps < schedule_.whole_steps ? T(1) : static_cast<T>(schedule_.last_step);
  }

  /// Takes the last step, and finds the event in it.
  CHAOSMAP_INLINE Ending<Real> settle(const State<Real>& before, const Real& length) const {
    const State<Real> after = side_step(before, length);
    if constexpr (Observer::times_an_event) {
      const Mask<Real> found = happened(before, after);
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
      if (ending.event < 0) return {INFINITY, Status::not_yet, drifted, steps + 1};
      const T time = static_cast<T>((steps + double{ending.event}) * schedule_.dt);
      return {lesser(time, latest_), Status::value, drifted, steps + 1};
    } else {
      const T value = static_cast<T>(observer_.measure(ending.state, errors.energy));
      if (!(value < INFINITY)) return {NAN, Status::failed, true, steps + 1};
      return {value, Status::value, drifted, steps + 1};
    }
  }

  CHAOSMAP_INLINE Errors errors_of(const State<T>& state, const Energies& at_start) const {
    Errors errors{};
    for (std::size_t i = 0; i < pendulums_each; ++i) {
      const Pendulum<T> pendulum = undisplaced(state.pendulums[i]);
      const double energy = energy_error(at_start[i], pose_of(pendulum, units_), mechanics_);
      if (i == 0) errors.energy = energy;
      errors.include(energy);
      errors.include(length_error(pendulum, units_));
    }
    return errors;
  }

  /// A step of any length up to a whole one.
  CHAOSMAP_INLINE State<Real> side_step(const State<Real>& state, const Real& length) const {
    return apply(Rk4<Real, Real>{equations_, length}, state);
  }

  CHAOSMAP_INLINE const Observer& observer() const { return observer_; }

 private:
  template <class Stepper>
  CHAOSMAP_INLINE State<Real> apply(const Stepper& stepper, const State<Real>& state) const {
    std::array<State<Real>, 1> next;
    apply(stepper, {state}, next);
    return next[0];
  }

  template <class Stepper, std::size_t count>
  CHAOSMAP_INLINE void apply(const Stepper& stepper, const std::array<State<Real>, count>& now,
                             std::array<State<Real>, count>& next) const {
    constexpr std::size_t each = pendulums_each;
    std::array<typename decltype(State<Real>::pendulums)::value_type, count * each> all;
    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = now[i / each].pendulums[i % each];
    stepper(all);
    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < all.size(); ++i) next[i / each].pendulums[i % each] = all[i];
    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < count; ++i) observer_.complete(now[i], next[i]);
  }

  /// Finds the margin's root by the Pegasus method (Dowell and Jarratt, 1972): false position,
  /// with the stale end's value scaled down. Each guess is tried by a step from `before`, so the
  /// time is as accurate as the stepper.
  CHAOSMAP_INLINE Real locate(const State<Real>& before, const State<Real>& after,
                              const Real& length) const {
    constexpr int guesses = 3;  // The error typically falls to 1e-12 of a step.
    Real a(0);
    Real b = length;
    Real fa = observer_.margin(before, after, before);
    Real fb = observer_.margin(before, after, after);
    CHAOSMAP_KEEP_LOOP
    for (int guess = 0; guess < guesses; ++guess) {
      const Real x = fma(share(fb, -fa), a - b, b);
      const Real fx = observer_.margin(before, after, side_step(before, x));
      const Mask<Real> crossed = fx * fb < Real(0);
      a = select(crossed, b, a);
      fa = select(crossed, fb, fa * share(fb, fx));
      b = x;
      fb = fx;
    }
    return fma(share(fb, -fa), a - b, b);
  }

  /// part / (part + rest) for two numbers of one sign, and 0 if both are 0.
  static CHAOSMAP_INLINE Real share(const Real& part, const Real& rest) {
    const Real ratio = part / (part + rest);
    return select(Real(0) < ratio, lesser(ratio, Real(1)), Real(0));
  }

  Mechanics mechanics_;
  Schedule schedule_;
  Units units_;
  Observer observer_;
  Equations<Real> equations_;
  T latest_;  ///< The last T that is not past t-max.
  bool use_energy_bound_;
};

CHAOSMAP_END_TARGET

#endif
