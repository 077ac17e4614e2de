#include "system/lagrangian/stepper.h"

#include <functional>
#include <utility>

namespace chaosmap::lagrangian {
namespace {

/// Longer straight-line code outgrows a processor's cache of decoded instructions.
constexpr std::size_t most_unrolled_operations = 2000;

/// Copies of one state. The recorder keeps what they have in common only once.
struct Copies {
  std::vector<State> states;
};

Copies along(Copies base, const auto& weight, const Copies& change) {
  base.states.resize(change.states.size());
  for (std::size_t i = 0; i < base.states.size(); ++i) {
    base.states[i] = lagrangian::along(base.states[i], weight, change.states[i]);
  }
  return base;
}

std::vector<State> changes_of(const Motion& motion, const Evaluator& blank,
                              std::vector<State> copies) {
  for (State& copy : copies) copy = motion.change(blank, copy);
  return copies;
}

tape::Function equations_function(const Motion& motion, Precision precision, int tangents,
                                  Constants& constants) {
  tape::Function function(precision);
  const std::vector<State> copies = motion.read_copies([&] { return function.input(); }, tangents);
  function.output(
      motion.flattened(changes_of(motion, constants.evaluator(function), copies), tangents));
  return function;
}

}  // namespace

std::size_t operations_in_a_stage(const Motion& motion) {
  Constants constants(motion.equations());
  return equations_function(motion, Precision::f64, 0, constants).operations();
}

Stepper::Stepper(const Motion& motion, const Experiment& experiment, int tangents,
                 Constants* constants)
    : motion_(motion),
      tableau_(experiment.integrator, Schedule(experiment).dt),
      tangents_(tangents),
      precision_(experiment.precision) {
  if (constants == nullptr) return;
  tape::Function function = equations_function(motion, precision_, tangents, *constants);
  const std::size_t stages = experiment.integrator == Integrator::rk4 ? 4 : physics::max_stages;
  if (stages * function.operations() > most_unrolled_operations) equations_ = std::move(function);
}

std::vector<State> Stepper::step_copies(tape::Function& function, const Evaluator& blank,
                                        const std::vector<State>& copies,
                                        const Real* length) const {
  const auto changes_at = [&](const std::vector<State>& point) {
    if (!equations_) return changes_of(motion_, blank, point);
    const std::vector<Real> change =
        function.call(*equations_, motion_.flattened(point, tangents_));
    return motion_.read_copies([next = change.begin()]() mutable { return *next++; }, tangents_);
  };
  struct {
    std::function<Copies(int, const Copies&)> change;
  } const system{
      [&](int /*stage*/, const Copies& point) { return Copies{changes_at(point.states)}; }};
  std::vector<State> after = tableau_.step(system, Copies{copies}, length).states;
  for (State& state : after) {
    state = motion_.projected(blank, state);
    if (!motion_.equations().conserves_energy()) keep_in_range(state);
  }
  return after;
}

/// Where the energy is conserved, a unit vector's length is left alone, as a second check.
void Stepper::keep_in_range(State& state) const {
  for (const std::int32_t part : motion_.unit_vectors()) {
    Number& sin = state.parts[part];
    Number& cos = state.parts[part + 1];
    const Number correction = fma(Real(-0.5), fma(sin, sin, square(cos)), Number(1.5));
    sin = sin * correction;
    cos = cos * correction;
  }
  if (!motion_.equations().damped) return;

  // Friction would take a motion down to the denormals, on which many CPUs are far slower.
  const Real least(precision_ == Precision::f32 ? 0x1p-50 : 0x1p-400);
  for (std::int32_t i = 0; i < motion_.first_of_clock(); ++i) {
    Real& value = state.parts[i].value;
    value = select(absolute(value) < least, Real(0), value);
  }
}

}  // namespace chaosmap::lagrangian
