#include "plan/cost.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/wording.h"

namespace chaosmap {
namespace {

std::string as_typed(const Recipe& recipe, std::string_view name) {
  return flag_text(name, recipe.resolved(name).value_or(recipe.text(name)));
}

/// The setting whose default would lengthen the automatic step the most.
std::string cause_of_step(const Plan& plan) {
  const Schema& schema = *plan.recipe.schema();
  std::string cause = "dt";
  double longest = natural_step_of(*plan.system, plan.corners);
  for (const Setting& row : schema.quantities()) {
    const std::string source = plan.recipe.source_of(row.name);
    if (!plan.recipe.has(source)) continue;
    const std::int32_t quantity = row.quantity.index;
    std::vector<Start> corners = plan.corners;
    for (Start& corner : corners) corner[quantity] = schema.default_start()[quantity];
    if (const double step = natural_step_of(*plan.system, corners); step > longest) {
      longest = step;
      cause = source;
    }
  }
  return cause;
}

/// The time of a step, against one in f32.
int relative_cost(Precision precision) {
  return std::array{1, 2, 35}.at(static_cast<std::size_t>(precision));
}

}  // namespace

double relative_stages(Integrator integrator) {
  return integrator == Integrator::rk8 ? 11.0 / 4 : 1;
}

double cost_of(const SystemKernels& kernels, const Experiment& experiment) {
  // The relative cost of f64x2 already includes a stage that takes twice as long as the fastest.
  double stage = kernels.chosen_for(experiment).cost(experiment).time;
  if (experiment.precision == Precision::f64x2) stage = std::max(stage / 2, 1.0);
  const double stages = relative_stages(experiment.integrator);
  const double steps = Schedule(experiment).whole_steps + 1;
  return steps * stages * stage * relative_cost(experiment.precision);
}

std::vector<CostFactor> cost_factors(const Plan& plan) {
  constexpr Experiment usual;
  const Recipe& recipe = plan.recipe;
  const Experiment& experiment = plan.experiment;
  const std::string steps =
      fmt::format("{} steps a {}", count_text(experiment.t_max / experiment.dt), plan.start_noun());
  const std::string step = recipe.is_auto("dt")
                               ? fmt::format("{} needs a step of {:g} s, which",
                                             as_typed(recipe, cause_of_step(plan)), experiment.dt)
                               : as_typed(recipe, "dt");
  const int precision = relative_cost(experiment.precision);
  return {
      {experiment.t_max / usual.t_max,
       fmt::format("{} makes up to {}", as_typed(recipe, "t-max"), steps)},
      {usual.dt / experiment.dt, fmt::format("{} makes up to {}", step, steps)},
      {static_cast<double>(precision), fmt::format("--precision {} takes {} times as long as f32",
                                                   name_of(experiment.precision), precision)}};
}

std::vector<CostFactor> cost_factors(const MapPlan& plan) {
  const Recipe& recipe = plan.recipe;
  std::vector<CostFactor> factors = cost_factors(static_cast<const Plan&>(plan));
  const std::string samples =
      recipe.integer("samples") > 1 ? fmt::format(" {}", as_typed(recipe, "samples")) : "";
  factors.push_back(
      count_factor(plan, as_typed(recipe, "size") + samples, static_cast<double>(plan.samples())));
  if (plan.verifies()) {
    const int times = 1 + plan.ladder.weight;
    factors.push_back({static_cast<double>(times),
                       fmt::format("--{} takes about {} times as long as the map alone",
                                   plan.ladder.refines ? "refine" : "verify", times)});
  }
  return factors;
}

CostFactor count_factor(const Plan& plan, const std::string& setting, double starts) {
  return {starts / (1 << 20),
          fmt::format("{} makes {} {}s", setting, count_text(starts), plan.start_noun())};
}

std::string chief_cost(std::span<const CostFactor> factors) {
  return std::ranges::max_element(factors, {}, &CostFactor::times)->reason;
}

}  // namespace chaosmap
