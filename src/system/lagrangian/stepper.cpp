#include "system/lagrangian/stepper.h"

#include <functional>
#include <utility>

namespace chaosmap::lagrangian {
namespace {

/// Longer straight-line code outgrows a processor's cache of decoded instructions.
constexpr std::size_t most_unrolled_operations = 2000;

tape::Function equations_function(const Motion& motion, Precision precision, bool has_tangent,
                                  Constants& constants) {
  tape::Function function(precision);
  const State state = motion.read([&] { return function.input(); }, has_tangent);
  const State change = motion.change(constants.evaluator(function), state);
  function.output(motion.flattened(change, has_tangent));
  return function;
}

}  // namespace

std::size_t operations_in_a_stage(const Motion& motion) {
  Constants constants(motion.equations());
  return equations_function(motion, Precision::f64, false, constants).operations();
}

Stepper::Stepper(const Motion& motion, const Experiment& experiment, bool has_tangent,
                 Constants* constants)
    : motion_(motion),
      tableau_(experiment.integrator, Schedule(experiment).dt),
      has_tangent_(has_tangent),
      precision_(experiment.precision) {
  if (constants == nullptr) return;
  tape::Function function = equations_function(motion, precision_, has_tangent, *constants);
  const std::size_t stages = experiment.integrator == Integrator::rk4 ? 4 : physics::max_stages;
  if (stages * function.operations() > most_unrolled_operations) equations_ = std::move(function);
}

State Stepper::step(tape::Function& function, const Evaluator& blank, const State& state,
                    const Real* length) const {
  struct {
    std::function<State(int, const State&)> change;
  } const system{[&](int /*stage*/, const State& point) {
    if (!equations_) return motion_.change(blank, point);
    const std::vector<Real> change =
        function.call(*equations_, motion_.flattened(point, has_tangent_));
    return motion_.read([next = change.begin()]() mutable { return *next++; }, has_tangent_);
  }};
  State after = motion_.projected(blank, tableau_.step(system, state, length));
  if (!motion_.equations().conserves_energy()) keep_in_range(after);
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
