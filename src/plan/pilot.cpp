#include "plan/pilot.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "cpu/cpu_backend.h"
#include "plan/cost.h"
#include "plan/precision.h"

namespace chaosmap {
namespace {

/// Below the 2% that is promised, by three times the sampling error of the largest sample.
constexpr double allowed_share = 0.0165;
constexpr std::int64_t first_sample = 64, largest_sample = 16384;
/// The pilot gives up past this much work in the cheaper precision, counted in steps of RK4.
constexpr double most_steps = 2e7;

thread_local const PilotScope* pilot_scope = nullptr;

/// In f64 the settings' rules cover all but twins that friction brings together.
bool needs_pilot(const Plan& plan, const Experiment& experiment) {
  // A map of the energy error is meant to show the integration's faults, rounding included.
  if (experiment.map == MapKind::energy_error) return false;
  if (experiment.precision == Precision::f32) return true;
  return experiment.precision == Precision::f64 && experiment.map == MapKind::separation &&
         plan.system->traits().damped;
}

std::int64_t count_spoiled(const Plan& plan, const Experiment& experiment,
                           const Population& population, std::int64_t first, const PilotRun& run) {
  const std::span<const double> values = run.values;
  if (experiment.precision == Precision::f64) {
    // Twins that end within a hundred roundings of each other may be held apart by those alone.
    const double least = std::log10(100 * std::numeric_limits<double>::epsilon());
    return std::ranges::count_if(values, [&](double value) { return value < least; });
  }
  Experiment check = experiment;
  check.precision = Precision::f64;
  const std::vector<double> finer =
      run_pilot(*plan.system, check, population, std::ssize(run.status), first).values;
  Ladder ladder{.floor = automatic_floor(*plan.system, experiment.map, plan.corners)};
  if (experiment.gives_labels()) ladder.tolerance = 0;
  const auto agree = [&](double value, double other) {
    return (std::isnan(value) && std::isnan(other)) || ladder.agree(value, other);
  };
  const std::size_t channels = experiment.channels();
  std::int64_t spoiled = 0;
  for (std::size_t i = 0; i < values.size(); i += channels) {
    if (!std::ranges::equal(values.subspan(i, channels), std::span(finer).subspan(i, channels),
                            agree))
      ++spoiled;
  }
  return spoiled;
}

/// A sequential test: the sample doubles until its count is clearly on one side.
bool passes(const Plan& plan, const Experiment& experiment, const Population& population) {
  if (population.size == 0) return true;
  std::int64_t tried = 0;
  std::int64_t spoiled = 0;
  double steps = 0;
  double steps_each = experiment.t_max / experiment.dt;  // Until some have been seen to end early.
  const double step_cost = relative_stages(experiment.integrator);
  for (std::int64_t size = std::min(first_sample, population.size);
       static_cast<double>(size) * steps_each * step_cost <= most_steps;
       size = std::min(2 * size, population.size)) {
    const PilotRun own = run_pilot(*plan.system, experiment, population, size - tried, tried);
    spoiled += count_spoiled(plan, experiment, population, tried, own);
    tried = size;
    steps += static_cast<double>(own.steps);
    steps_each = steps / static_cast<double>(size);

    const double allowed = allowed_share * static_cast<double>(size);
    const double excess = static_cast<double>(spoiled) - allowed;
    const double error = std::sqrt(allowed);
    if (excess > 3 * error) return false;
    if (excess < -2.5 * error || size == population.size) return true;
    if (size == largest_sample) return excess <= 0;
  }
  return false;
}

}  // namespace

std::vector<double> PilotRun::sorted(std::size_t channel) const {
  std::vector<double> found;
  for (std::size_t i = 0; i < status.size(); ++i) {
    const double value = values[i * (values.size() / status.size()) + channel];
    if (std::abs(value) < 1e100) found.push_back(value);
  }
  std::ranges::sort(found);
  return found;
}

PilotScope::PilotScope(Backend& backend, Progress& progress)
    : backend_(backend), progress_(progress), outer_(std::exchange(pilot_scope, this)) {}

PilotScope::~PilotScope() { pilot_scope = outer_; }

Tally run_pilot(const Batch& batch) {
  if (pilot_scope == nullptr) {
    Progress progress;
    return CpuBackend(instruction_sets().front(), 1).run(batch, progress);
  }
  const Tally tally = pilot_scope->backend_.run(batch, pilot_scope->progress_);
  if (pilot_scope->progress_.cancelled) throw Interrupted();
  return tally;
}

PilotRun run_pilot(const System& system, const Experiment& experiment, const Population& population,
                   std::int64_t count, std::int64_t first) {
  StartTable table = population.table;
  while (table.count < count) table.add(population.member(first + table.count));
  std::vector<double> values(count * experiment.channels());
  std::vector<Status> status(count);
  const Tally tally = run_pilot({system.kernels(), experiment, table.starts(), values, status});
  return {std::move(values), std::move(status), tally.steps};
}

Population population_of(const Plane& plane) {
  const auto member = [plane](std::int64_t index) {
    // Roberts's R2 sequence, which covers a square more evenly than random points do.
    const auto offset = [&](double stride) {
      return physics::F64x2(std::fmod(static_cast<double>(index + 1) * stride, 1) - 0.5);
    };
    return plane.at(offset(0.7548776662466927), offset(0.5698402909980532));
  };
  return {std::numeric_limits<std::int64_t>::max(),
          {plane.fixed, {plane.x.quantity, plane.y.quantity}},
          member};
}

Precision piloted_precision(const Plan& plan, const Population& population) {
  Experiment experiment = plan.experiment;
  while (needs_pilot(plan, experiment) && !passes(plan, experiment, population)) {
    experiment.precision = finer(experiment.precision);
  }
  return experiment.precision;
}

}  // namespace chaosmap
