#include "system/lagrangian/trial.h"

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <memory>
#include <numbers>
#include <optional>
#include <span>
#include <utility>

#include "integrate/outcome.h"
#include "integrate/root-inl.h"
#include "system/lagrangian/events.h"
#include "system/lagrangian/leg.h"
#include "system/lagrangian/measure.h"
#include "system/lagrangian/release.h"
#include "system/lagrangian/snapshot.h"
#include "system/lagrangian/stepper.h"

namespace chaosmap::lagrangian {
namespace {

using tape::Function;

Real number_of(Status status) { return Real(static_cast<double>(status)); }

/// Whether a lane keeps its greatest kinetic energy, without which the scale of the energy's error
/// could vanish. If all coordinates are unit vectors, the potential's amplitude serves instead.
bool needs_peak_kinetic(const Motion& motion) {
  return motion.equations().conserves_energy() &&
         std::ssize(motion.unit_vectors()) < motion.count();
}

Series kinetic_energy(const Equations& equations) {
  Series kinetic;
  for (const auto& [monomial, coefficient] : equations.energy.terms()) {
    const Algebra& algebra = equations.algebra;
    if (algebra.has_rates(algebra.variables_of(monomial.powers)))
      kinetic.add(monomial, F64x2(coefficient));
  }
  return kinetic;
}

std::unique_ptr<Measure> measure_of(const Motion& motion, const Experiment& experiment) {
  std::unique_ptr<Measure> indicator = indicator_of(motion, experiment);
  return indicator ? std::move(indicator) : end_state_of(motion, experiment);
}

/// Records the programs. `step` and `settle` come first, since `release` must work out every
/// constant that they and `judge` have asked for.
class TrialRecorder {
 public:
  TrialRecorder(const Motion& motion, const Experiment& experiment,
                const std::shared_ptr<const Leg>& leg = nullptr)
      : motion_(motion),
        equations_(motion.equations()),
        experiment_(experiment),
        schedule_(experiment),
        wide_(experiment.precision == Precision::f64x2 ? Precision::f64x2 : Precision::f64),
        has_twin_(traits_of(experiment.map).has_twin),
        leg_(leg.get()),
        measure_(leg ? leg : std::shared_ptr<const Measure>(measure_of(motion, experiment))),
        tangents_(measure_ ? measure_->tangents() : 0),
        has_own_events_(has_own_events(equations_, experiment.map)),
        events_(leg ? leg->crossing() : events_of(motion, experiment)),
        parameters_(equations_),
        baseline_(equations_),
        start_clearance_(has_own_events_ ? parameters_.reserve() : -1),
        stepper_(motion, experiment, tangents_, &parameters_) {
    for (int i = 0; i < (has_twin_ ? 4 : 2); ++i) baseline_.reserve();
  }

  TrialPrograms record() {
    const Function stepping = step();
    const Function settling = settle();
    const Function judging = judge();
    TrialPrograms programs;
    if (experiment_.map == MapKind::separation) {
      programs.observe = observe().program(baseline_.count());
    }
    programs.quantities = quantities_read(equations_);
    programs.release = release().program();
    programs.step = stepping.program(parameters_.count());
    programs.settle = settling.program(parameters_.count());
    programs.judge = judging.program(baseline_.count());
    return programs;
  }

  SnapshotPrograms record_snapshots(const Shown& shown) {
    const std::int32_t energy = parameters_.reserve();
    parameters_.reserve();  // Its scale.
    const std::int32_t share = parameters_.reserve();
    const auto snapshot = [&](bool is_within_step, bool is_checked) {
      Function function(experiment_.precision);
      const LaneState lane = read(function);
      const Real length = function.parameter(share);
      const std::vector<Real> numbers =
          is_within_step && shown.roughly
              ? shown.after(length * Real(schedule_.dt), motion_, parameters_.evaluator(function),
                            lane)
              : shown.of(motion_, is_within_step ? advanced(function, lane, &length) : lane);
      for (const Real& number : numbers) function.one_word_output(number);
      if (!is_checked) return function;
      function.one_word_output(errors_of(function, lane, parameters_, energy).worst);
      return function;
    };
    const std::array functions{snapshot(false, true), snapshot(true, true), snapshot(false, false),
                               snapshot(true, false)};
    const auto program = [&](std::size_t i) {
      return functions.at(i).program(parameters_.count());
    };
    return {.trial = record(),
            .checked = {program(0), program(1)},
            .unchecked = {program(2), program(3)},
            .energy_word = energy * functions[0].words_each(),
            .share_word = share * functions[0].words_each()};
  }

 private:
  struct RecordedErrors {
    Real energy, worst;
  };

  /// Whether the time of an event must be estimated from the looks before and after it.
  bool interpolates_time() const { return experiment_.has_times() && events_->is_sampled(); }

  /// The time is kept as a count of steps, and the twin shares the clock.
  std::vector<Real> flattened(LaneState lane) const {
    if (motion_.has_time()) lane.own.parts.back().value = lane.steps;
    std::vector<Real> reals = motion_.flattened(copies_of(lane), tangents_);
    for (std::int32_t i = 0; has_twin_ && i < motion_.first_of_clock(); ++i) {
      reals.push_back(lane.twin.parts[i].value);
    }
    if (needs_peak_kinetic(motion_)) reals.push_back(lane.peak_kinetic);
    if (experiment_.period > 0) reals.push_back(lane.period_steps);
    if (interpolates_time()) reals.push_back(lane.last_margin);
    reals.insert(reals.end(), lane.sums.begin(), lane.sums.end());
    return reals;
  }

  LaneState read(const std::function<Real()>& next) const {
    LaneState lane;
    std::vector<State> copies = motion_.read_copies(next, tangents_);
    if (motion_.has_time()) {
      lane.steps = copies.front().parts.back().value;
      for (State& copy : copies) copy.parts.back().value = lane.steps * Real(schedule_.dt);
    }
    set_copies(lane, copies);
    if (has_twin_) lane.twin = lane.own;
    for (std::int32_t i = 0; has_twin_ && i < motion_.first_of_clock(); ++i) {
      lane.twin.parts[i].value = next();
    }
    if (needs_peak_kinetic(motion_)) lane.peak_kinetic = next();
    if (experiment_.period > 0) lane.period_steps = next();
    if (interpolates_time()) lane.last_margin = next();
    for (int i = 0; measure_ && i < measure_->sums(); ++i) lane.sums.push_back(next());
    return lane;
  }

  LaneState read(Function& function) const {
    return read([&] { return function.input(); });
  }
  LaneState read(const std::vector<Real>& reals) const {
    return read([next = reals.begin()]() mutable { return *next++; });
  }

  LaneState advanced(Function& function, const LaneState& before, const Real* length) {
    const Evaluator blank = parameters_.evaluator(function);
    LaneState after = before;
    set_copies(after, stepper_.step_copies(function, blank, copies_of(before), length));
    if (has_twin_) after.twin = stepper_.step(function, blank, before.twin, length);
    const Real share = length != nullptr ? *length : Real(1);
    after.steps = before.steps + share;
    after.period_steps = before.period_steps + share;
    if (experiment_.period > 0) renew_period(blank, after);
    if (needs_peak_kinetic(motion_)) {
      // The state before the step shares its products with the first stage.
      const Real kinetic = motion_.at(blank, before.own)(kinetic_energy(equations_)).value;
      after.peak_kinetic = greater(kinetic, before.peak_kinetic);
    }
    if (measure_) measure_->follow({blank, before, length}, after);
    return read(flattened(after));
  }

  /// A drive's phase is stepped like all else, and would slip against the count of steps.
  void renew_period(const Evaluator& blank, LaneState& lane) const {
    const double steps = std::round(experiment_.period / schedule_.dt);
    const tape::Condition is_over = Real(steps - 0.0625) < lane.period_steps;
    lane.period_steps = select(is_over, Real(0), lane.period_steps);
    lane.steps = lane.period_steps;
    const std::vector<Number> zeros(motion_.count());
    const State first = motion_.state_of(blank, zeros, zeros, Real(0));
    for (std::size_t i = motion_.first_of_clock(); i < first.parts.size(); ++i) {
      Real& part = lane.own.parts[i].value;
      part = select(is_over, first.parts[i].value, part);
    }
  }

  Real clearance(Function& function, const Events::Step& step) const {
    if (!events_) return measure_ ? measure_->clearance(step.before) : Real(1);
    const Real now = events_->clearance(step);
    return has_own_events_ ? physics::lesser(function.parameter(start_clearance_), now) : now;
  }

  /// At the end of the step.
  Real least_margin(const Events::Step& step) const {
    return least_of(events_->margins(step, step.after));
  }

  Function step() {
    Function function(experiment_.precision);
    const LaneState before = read(function);
    LaneState after = advanced(function, before, nullptr);
    if (interpolates_time()) {
      const Real margin = least_margin({parameters_.evaluator(function), before, after});
      after.last_margin = experiment_.period > 0
                              ? select(Real(0) < after.period_steps, before.last_margin, margin)
                              : margin;
    }
    function.output(flattened(after));
    Real clear = clearance(function, {parameters_.evaluator(function), before, after});
    if (leg_ && events_) clear = physics::lesser(leg_->clearance(before), clear);
    function.one_word_output(clear);
    return function;
  }

  /// The function's next input. A leg has a time of its own instead.
  Real last_length(Function& function, const LaneState& before) const {
    const Real length = function.one_word_input();
    return leg_ ? Leg::last_length(before) : length;
  }

  Function settle() {
    Function partial(experiment_.precision);
    const LaneState from = read(partial);
    const Real share = events_ ? partial.input() : last_length(partial, from);
    partial.output(flattened(advanced(partial, from, &share)));
    return events_ ? locate(partial) : partial;
  }

  /// Its ending is a state, and then the event's share of a step or its label, or -1 for none.
  /// If the time is kept beside a label, the share follows.
  Function locate(const Function& partial) {
    Function function(experiment_.precision);
    const LaneState before = read(function);
    const Real length = last_length(function, before);
    const auto state_at = [&](const Real& share) {
      std::vector<Real> arguments = flattened(before);
      arguments.push_back(share);
      return read(function.call(partial, arguments));
    };
    const Evaluator blank = parameters_.evaluator(function);
    const LaneState after = state_at(length);
    const Events::Step step{blank, before, after};
    const tape::Condition is_clear = Real(0) < clearance(function, step);

    if (events_->is_sampled()) {
      function.output(flattened(after));
      function.output(select(is_clear, Real(-1), first_label(step, after)));
      if (experiment_.has_times()) function.output(length);
      return function;
    }

    const auto margin = [&](const LaneState& now) { return least_of(events_->margins(step, now)); };
    // A condition of several comparisons may have a corner within the step, and an orbit may only
    // graze a section.
    const int guesses =
        physics::guesses_for(experiment_.integrator) + (has_own_events_ || leg_ ? 4 : 0);
    const Real at_first = margin(before);
    const Real root =
        physics::first_root([&](const Real& share) { return margin(state_at(share)); }, at_first,
                            length, margin(after), guesses);
    Real event = root;

    LaneState ending = leg_ ? state_at(select(is_clear, length, event)) : after;
    if (has_own_events_ || experiment_.gives_labels()) {
      // Just past the root, all that happen at once have happened.
      const Real nudge(experiment_.precision == Precision::f32 ? 0x1p-10 : 0x1p-26);
      const Real past = select(at_first < Real(0), Real(0), physics::lesser(event + nudge, length));
      const LaneState then = state_at(select(is_clear, length, past));
      if (experiment_.gives_labels()) event = first_label(step, then);
      if (has_own_events_) ending = then;  // What would follow, such as a collision, is no failure.
    }
    function.output(flattened(ending));
    function.output(select(is_clear, Real(-1), event));
    if (experiment_.has_times()) function.output(root);
    return function;
  }

  /// The label of the first event in the list that has happened, or else of the nearest.
  Real first_label(const Events::Step& step, const LaneState& then) const {
    const std::vector<Real> margins = events_->margins(step, then);
    Real label(1);
    Real least(1e30);
    for (std::size_t i = 0; i < margins.size(); ++i) {
      const Real margin = greater(Real(0), margins[i]);
      label = select(margin < least, events_->label(step, i), label);
      least = physics::lesser(margin, least);
    }
    return label;
  }

  /// The baseline begins with each body's energy and that energy's scale.
  RecordedErrors errors_of(Function& function, const LaneState& lane) {
    return errors_of(function, lane, baseline_, 0);
  }

  /// For a function whose parameters are these constants, with those numbers from `index` on.
  RecordedErrors errors_of(Function& function, const LaneState& lane, Constants& constants,
                           std::int32_t index) const {
    RecordedErrors errors;
    Real total(0);
    for (const State* state : {&lane.own, &lane.twin}) {
      if (state->parts.empty()) break;
      for (const Real& part : motion_.flattened(*state, tangents_ > 0))
        total = total + absolute(part);
      for (const std::int32_t part : motion_.unit_vectors()) {
        const Real length =
            squared_length({state->parts[part].value, state->parts[part + 1].value});
        errors.worst = greater(errors.worst, absolute(length - Real(1)) * Real(0.5));
      }
      if (!equations_.conserves_energy()) continue;

      Evaluator evaluate = motion_.at(constants.evaluator(function), *state);
      const Real change = absolute(evaluate(equations_.energy).value - function.parameter(index++));
      Real scale = greater(function.parameter(index++), lane.peak_kinetic);
      scale = greater(evaluate.magnitude(equations_.energy), scale);
      const Real error = select(Real(0) < change, change / scale, change);
      if (state == &lane.own) errors.energy = error;
      errors.worst = greater(errors.worst, error);
      total = total + change;
    }
    const Real most(function.precision() == Precision::f32 ? 1e38 : 1e300);
    errors.worst = select(total < most, errors.worst, Real(HUGE_VAL));
    return errors;
  }

  std::vector<Real> measured(Function& function, const LaneState& lane,
                             const RecordedErrors& errors) {
    if (measure_) return measure_->values(baseline_.evaluator(function), lane);
    if (!has_twin_) return {errors.energy};
    return {logarithm(Real(squared_distance(motion_, lane).hi())) * Real(std::numbers::log10e / 2)};
  }

  static std::vector<State> copies_of(const LaneState& lane) {
    if (lane.second.parts.empty()) return {lane.own};
    return {lane.own, lane.second};
  }

  static void set_copies(LaneState& lane, const std::vector<State>& copies) {
    lane.own = copies.front();
    if (copies.size() > 1) lane.second = copies.back();
  }

  /// The last value of the experiment's precision that is not past t-max.
  double latest() const {
    if (experiment_.precision != Precision::f32) return schedule_.t_max;
    const auto rounded = static_cast<float>(schedule_.t_max);
    return rounded > schedule_.t_max ? std::nextafter(rounded, 0.0F) : rounded;
  }

  /// How long before the look that found it a sampled event happened. A motion nears its attractor
  /// exponentially, so the logarithm of its distance is taken to fall evenly between two looks.
  Real time_since_event(Function& function, const LaneState& lane, const Real& share) {
    const auto log_distance = [](const Real& margin) {
      const Real squared = Real(margin.hi()) + Real(1);
      return logarithm(physics::lesser(greater(squared, Real(1e-30)), Real(1e30)));
    };
    const Real outside = greater(log_distance(lane.last_margin), Real(0));
    const Real inside = greater(
        -log_distance(least_margin({baseline_.evaluator(function), lane, lane})), Real(1e-30));
    const Real interval =
        experiment_.period > 0 ? Real(experiment_.period) : share * Real(schedule_.dt);
    return interval * inside / (inside + outside);
  }

  Function judge() {
    Function function(wide_);
    const LaneState lane = read(function);
    const Real event = events_ ? function.input() : Real(0);
    const Real share = experiment_.has_times() ? function.input() : event;
    const Real steps = function.one_word_input();
    const RecordedErrors errors = errors_of(function, lane);

    std::vector<Real> values;
    Real status = number_of(Status::value);
    Real worst(errors.worst.hi());
    if (leg_) {
      values = measured(function, lane, errors);
      values.push_back(worst);
      status = select(event < Real(0), number_of(Status::not_yet), status);
    } else if (events_) {
      Real time = (steps + share) * Real(schedule_.dt);
      if (interpolates_time())
        time = greater(time - time_since_event(function, lane, share), Real(0));
      time = physics::lesser(time, Real(latest()));
      values = {select(event < Real(0), Real(HUGE_VAL), experiment_.gives_labels() ? event : time)};
      if (experiment_.has_times()) values.push_back(select(event < Real(0), Real(HUGE_VAL), time));
      status = select(event < Real(0), number_of(Status::not_yet), status);
    } else {
      values = measured(function, lane, errors);
      // Twins that have merged are minus infinity apart, which is no failure.
      const Real value(values.front().hi());
      worst = select((has_twin_ ? value : absolute(value)) < Real(HUGE_VAL), worst, Real(HUGE_VAL));
    }
    function.one_word_output(values.front());
    function.one_word_output(
        select(worst < Real(failure_threshold), status, number_of(Status::failed)));
    // A formula that has no value says nothing against the integration.
    if (experiment_.map == MapKind::value) worst = Real(errors.worst.hi());
    function.one_word_output(select(worst < Real(drift_threshold), Real(0), Real(1)));
    for (const Real& value : std::span(values).subspan(1)) function.one_word_output(value);
    return function;
  }

  Function observe() {
    Function function(wide_);
    const LaneState lane = read(function);
    for (const State* state : {&lane.own, &lane.twin}) {
      for (std::int32_t i = 0; i < motion_.count(); ++i) {
        const Heading heading =
            equations_.is_angle[i] ? motion_.heading(*state, i) : Heading{Number(0), Number(1)};
        const Number value = motion_.is_unit_vector(i) ? Number(NAN) : motion_.position(*state, i);
        for (const Number& part : {value, motion_.rate(*state, i), heading.sin, heading.cos}) {
          function.one_word_output(part.value);
        }
      }
    }
    const auto [energy, worst] = errors_of(function, lane);
    for (const Real& part : {square_root(squared_distance(motion_, lane)), energy, worst}) {
      function.one_word_output(part);
    }
    return function;
  }

  LaneState first_state(const Release& start) const {
    LaneState lane{.own = start.state(motion_)};
    if (measure_) measure_->begin(start, lane);
    if (interpolates_time()) lane.last_margin = least_margin({start.blank, lane, lane});
    if (has_twin_) {
      Release own = start;
      own.coordinates[0].value = own.coordinates[0].value + Real(experiment_.epsilon);
      lane.twin = motion_.onto_constraints(
          start.blank, motion_.state_of(start.blank, own.coordinates, own.rates, Real(0)));
    }
    return lane;
  }

  Function release() {
    Function function(wide_);
    Release start(equations_, function);
    const LaneState lane = first_state(start);
    function.output(flattened(leg_ ? leg_->resumed(function, start.blank, lane) : lane));

    std::vector<Real> parameters = parameters_.values(start.blank);
    if (has_own_events_)
      parameters[start_clearance_] = events_->clearance({start.blank, lane, lane});
    function.output(parameters);

    std::vector<Real> baseline = baseline_.values(start.blank);
    std::size_t index = 0;
    for (const State* state : {&lane.own, &lane.twin}) {
      if (state->parts.empty() || !equations_.conserves_energy()) break;
      Evaluator evaluate = motion_.at(start.blank, *state);
      baseline[index++] = evaluate(equations_.energy).value;
      baseline[index++] = evaluate.magnitude(equations_.energy);
    }
    function.output(baseline);

    Real status = number_of(Status::not_computed);
    if (experiment_.use_energy_bound && has_flips(equations_, experiment_.map)) {
      Evaluator evaluate = motion_.at(start.blank, lane.own);
      const Real barrier(flip_barrier(equations_, evaluate, flipping_angles(equations_)).hi());
      const Real most = fma(baseline[1], Real(1e-12), baseline[0]);  // With room for rounding.
      status = select(Real(most.hi()) < barrier, number_of(Status::never), status);
    }
    function.one_word_output(
        select(start.is_forbidden(equations_), number_of(Status::forbidden), status));
    return function;
  }

  const Motion& motion_;
  const Equations& equations_;
  Experiment experiment_;
  Schedule schedule_;
  Precision wide_;  ///< That of `release` and `judge`.
  bool has_twin_;
  const Leg* leg_;                          ///< The measure, if the trial is a leg of an orbit.
  std::shared_ptr<const Measure> measure_;  ///< Null for a map that needs none.
  int tangents_;
  bool has_own_events_;
  std::unique_ptr<Events> events_;
  Constants parameters_, baseline_;
  std::int32_t start_clearance_;  ///< The parameter that is -1 if an event holds at t = 0.
  Stepper stepper_;
};

}  // namespace

TrialPrograms record_trial(const Motion& motion, const Experiment& experiment) {
  return TrialRecorder(motion, experiment).record();
}

SnapshotPrograms record_snapshots(const Motion& motion, const Experiment& experiment,
                                  const Shown& shown) {
  return TrialRecorder(motion, experiment).record_snapshots(shown);
}

tape::CompiledTrial record_leg(const Motion& motion, const Experiment& experiment,
                               const std::shared_ptr<const Leg>& leg) {
  return TrialRecorder(motion, experiment, leg).record();
}

}  // namespace chaosmap::lagrangian
