#include "system/lagrangian/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "system/lagrangian/release.h"
#include "system/lagrangian/runner.h"
#include "system/lagrangian/stepper.h"

namespace chaosmap::lagrangian {

Model::Model(std::shared_ptr<const Definition> system, const Given& given,
             std::span<const Start> corners)
    : definition(std::move(system)),
      equations(*definition, given, corners),
      motion(equations),
      corners_(corners.begin(), corners.end()),
      stage_operations_(operations_in_a_stage(motion)) {
  if (stage_operations_ > max_stage_operations) {
    throw BadInput(fmt::format(
        "the system is too large: its equations take {} operations, and the limit is {}",
        stage_operations_, max_stage_operations));
  }
  check_inertia();
}

std::shared_ptr<const Model> Model::from_states() const {
  Given given{.formulas = equations.given.formulas,
              .is_momentum = std::vector<bool>(equations.count),
              .projects_starts = true,
              .needs_period = true};
  std::fill_n(given.formulas.begin(), 2 * equations.count, std::nullopt);
  return std::make_shared<Model>(definition, given, corners_);
}

void Model::check_inertia() const {
  tape::Function function(Precision::f64);
  Constants constants(equations);
  const State state = motion.read([&] { return function.input(); }, false);
  const auto row = motion.at(constants.evaluator(function), state).factorized().redundant_row();
  if (!row) return;
  if (std::cmp_greater_equal(*row, equations.count)) {
    definition->constraints[*row - equations.count].refuse("it only repeats the others");
  }
  definition->lagrangian.refuse(fmt::format(
      "{} has no inertia of its own: some motion of it and the other coordinates has no "
      "kinetic energy",
      definition->table.coordinates[*row]));
}

std::shared_ptr<const TrialPrograms> Model::programs(const Experiment& experiment) const {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const TrialPrograms>& known = programs_[experiment];
  if (!known) known = std::make_shared<TrialPrograms>(record_trial(motion, experiment));
  return known;
}

KernelCost Model::cost(const Experiment& /*experiment*/) const {
  // A stage of the fastest kernels has about 28 operations, and their state 6 numbers.
  const int parts = motion.first_of_clock();
  return {.time = (static_cast<int>(stage_operations_) + 2 * parts + 27) / 28,
          .memory = (parts + 5) / 6};
}

std::function<bool(const Start&)> test_of_allowed(std::shared_ptr<const Model> model) {
  tape::Function function(Precision::f64);
  const Release release(model->equations, function);
  function.output(select(release.is_forbidden(model->equations), Real(0), Real(1)));
  const auto runner = std::make_shared<const Runner>(function.program());
  return [model = std::move(model), runner](const Start& start) {
    return runner->run_one(release_inputs(model->equations, start)).front() != 0;
  };
}

}  // namespace chaosmap::lagrangian
