// The run of one start, the same on every back end and for every system that is written in C++.
// A system that is compiled at run time has the same stages, as a tape::CompiledTrial.
//
//     release -> step, step, ... -> settle -> judge
//
// A back end decides only which start is in which lane. It steps a state until `happened` is true
// or the whole steps are used up, and hands `settle` the state from before the last step.
//
// A system supplies a `Motion<Observer, T, Real>`, which is made from its experiment and has:
//
//     State<Number>                a struct of nothing but Numbers
//     Energies                     what is measured at the start, to check the end against
//     release(starts, index)       a `Release`: the first `state`, its `energies`, and a `status`,
//                                  which is `not_computed` unless the start needs no step
//     idle()                       a state for a lane with no work, to which nothing ever happens
//     step(now, next)              a whole step for each of an array of states; `next` holds
//                                  earlier states of the same starts, so constants need no copy
//     partial_step(state, length)  a step of any share of a whole one
//     errors_of(state, energies)   how far the integration has strayed
//     observer()                   what the map measures
//     simd_vectors                 how many vectors a CPU should step in turn, to hide latency
//     closest_approach(before, after)
//                                  optional: the share of the step at which the event may have
//                                  happened only to be undone, or 1 for nowhere
//
// An observer with `times_an_event` true has
//
//     happened(before, after)       true in the lanes whose event lies in this step
//     margin(before, after, now)    within that step: smooth, and negative once the event is past
//     label(before, after)          optional: which event it was
//
// and one with it false has
//
//     measure(state, energy_error)  the value at t-max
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

#include "integrate/experiment.h"
#include "integrate/outcome.h"
#include "integrate/root-inl.h"
#include "numbers/pair-inl.h"

CHAOSMAP_BEGIN_TARGET

/// `T` is the experiment's precision, and `Real` holds one or more lanes of it.
template <template <class, class, class> class AnyMotion, class Observer, class T, class Real = T>
class Trial : public AnyMotion<Observer, T, Real> {
  using Motion = AnyMotion<Observer, T, Real>;

 public:
  template <class Number>
  using State = typename Motion::template State<Number>;
  using typename Motion::Energies;

  using Motion::errors_of;
  using Motion::observer;
  using Motion::partial_step;
  using Motion::step;

  /// Where the last step led.
  template <class Number>
  struct Ending {
    State<Number> state;
    /// When the event happened, as a share of a whole step. Negative for none.
    Number event;
    Number label;  ///< Which event it was, if the experiment asks.
  };

  /// It takes an Experiment, or whatever the system derives from that.
  template <class SystemExperiment>
  explicit Trial(const SystemExperiment& experiment)
      : Motion(experiment),
        schedule_(experiment),
        latest_(static_cast<Value>(schedule_.t_max)),
        guesses_(guesses_for(experiment.integrator)),
        labels_event_(experiment.gives_labels()) {
    if (latest_ > schedule_.t_max) latest_ = std::nextafter(latest_, Value(0));
  }

  CHAOSMAP_INLINE std::int32_t whole_steps() const { return schedule_.whole_steps; }

  CHAOSMAP_INLINE State<Real> step(const State<Real>& state) const {
    std::array next{state};
    step({state}, next);
    return next[0];
  }

  CHAOSMAP_INLINE auto happened(const State<Real>& before, const State<Real>& after) const {
    if constexpr (looks_within) {
      return either(observer().happened(before, after),
                    transient_event(before, after, Real(1)) < Real(1));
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
    State<Real> after = partial_step(before, length);  // NOLINT(misc-const-correctness)
    if constexpr (looks_within) {
      if (const Real share = transient_event(before, after, length); any(share < Real(1))) {
        length = length * share;
        after = partial_step(before, length);
      }
    }
    if constexpr (Observer::times_an_event) {
      const Mask<Real> found = observer().happened(before, after);
      if (any(found)) {
        return {after, select(found, locate(before, after, length), Real(-1)),
                label_of(before, after)};
      }
    }
    return {after, Real(-1), Real(0)};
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
      const double time = lesser(static_cast<Value>((steps + event) * schedule_.dt), latest_);
      const double label{ending.label};
      return {can_label && labels_event_ ? label : time, Status::value, drifted, steps + 1, time};
    } else {
      const auto value = static_cast<Value>(observer().measure(ending.state, errors.energy));
      if (!(value < INFINITY)) return {NAN, Status::failed, true, steps + 1};
      return {value, Status::value, drifted, steps + 1};
    }
  }

 private:
  /// The type of a map's values, which is never wider than a double.
  using Value = std::conditional_t<is_pair<T>, double, T>;

  static constexpr bool can_label =
      requires(const Observer& o, const State<Real>& state) { o.label(state, state); };
  static constexpr bool looks_within =
      requires(const Motion& m, const State<Real>& state) { m.closest_approach(state, state); };

  CHAOSMAP_INLINE Real label_of(const State<Real>& before, const State<Real>& after) const {
    if constexpr (can_label) {
      if (labels_event_) return observer().label(before, after);
    }
    return Real(0);
  }

  /// Finds an event that happens and is undone within one step. Returns a share of the step at
  /// which it has happened, or 1 if there is none.
  CHAOSMAP_INLINE Real transient_event(const State<Real>& before, const State<Real>& after,
                                       const Real& length) const {
    const Real share = this->closest_approach(before, after);
    if (!any(share < Real(1))) return share;
    return select(observer().happened(before, partial_step(before, length * share)), share,
                  Real(1));
  }

  /// The margin at any share of a step. Each share is tried by a step from `before`, so an event's
  /// time is as accurate as the stepper.
  struct MarginAt {
    const Trial& trial;
    const State<Real>& before;
    const State<Real>& after;

    CHAOSMAP_INLINE Real operator()(const Real& share) const {
      return trial.observer().margin(before, after, trial.partial_step(before, share));
    }
  };

  CHAOSMAP_INLINE Real locate(const State<Real>& before, const State<Real>& after,
                              const Real& length) const {
    return first_root(MarginAt{*this, before, after}, observer().margin(before, after, before),
                      length, observer().margin(before, after, after), guesses_);
  }

  Schedule schedule_;
  Value latest_;  ///< The last Value that is not past t-max.
  int guesses_;   ///< How many iterations `locate` takes.
  bool labels_event_;
};

CHAOSMAP_END_TARGET

#endif
