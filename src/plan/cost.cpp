#include "plan/cost.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/wording.h"
#include "plan/map_plan.h"
#include "plan/plan.h"
#include "plan/precision.h"
#include "plan/quantities.h"
#include "plan/step_size.h"
#include "plan/view.h"

namespace chaosmap {
namespace {

std::string as_typed(const Recipe& recipe, std::string_view name) {
  return fmt::format("--{} {}", name, recipe.text(name));
}

/// The setting whose default would lengthen the automatic step the most.
std::string cause_of_step(const Recipe& recipe, const Experiment& experiment,
                          std::span<const Setup> extremes) {
  const Setup usual = setup_of(Recipe());
  std::string cause = "dt";
  double least = Agility(experiment, extremes).rate;
  for (const QuantityName& name : quantity_names()) {
    const std::string source = source_of(recipe, name.setting);
    if (!recipe.has(source)) continue;
    std::vector<Setup> tamed(extremes.begin(), extremes.end());
    for (Setup& setup : tamed) setup[name.quantity] = usual[name.quantity];
    if (const double rate = Agility(experiment, tamed).rate; rate < least) {
      least = rate;
      cause = source;
    }
  }
  return cause;
}

}  // namespace

int relative_cost(Precision precision) {
  constexpr std::array costs{1, 2, 35};
  return costs.at(static_cast<std::size_t>(precision));
}

double relative_stages(Integrator integrator) {
  return integrator == Integrator::rk8 ? 11.0 / 4 : 1;
}

double cost_of(const Experiment& experiment, bool plain) {
  // The figure for f64x2 is already that of the general kernels, as it has no others.
  const double kernels = plain || experiment.precision == Precision::f64x2 ? 1 : 2;
  const double stages = relative_stages(experiment.integrator);
  const double steps = Schedule(experiment.dt, experiment.t_max).whole_steps + 1;
  return steps * stages * kernels * relative_cost(experiment.precision);
}

std::vector<CostFactor> cost_factors(const Recipe& recipe, const Experiment& experiment,
                                     std::span<const Setup> extremes) {
  constexpr Experiment usual;
  const std::string steps = count_text(experiment.t_max / experiment.dt) + " steps";
  const std::string step =
      recipe.is_auto("dt")
          ? fmt::format("{} needs a step of {:g} s, which",
                        as_typed(recipe, cause_of_step(recipe, experiment, extremes)),
                        experiment.dt)
          : as_typed(recipe, "dt");
  const int precision = relative_cost(experiment.precision);
  return {
      {experiment.t_max / usual.t_max,
       fmt::format("{} makes up to {} a pendulum", as_typed(recipe, "t-max"), steps)},
      {usual.dt / experiment.dt, fmt::format("{} makes up to {} a pendulum", step, steps)},
      {static_cast<double>(precision), fmt::format("--precision {} takes {} times as long as f32",
                                                   name_of(experiment.precision), precision)}};
}

std::vector<CostFactor> cost_factors(const MapPlan& plan) {
  const Recipe& recipe = plan.recipe;
  std::vector<CostFactor> factors = cost_factors(recipe, plan.experiment, corners_of(plan.plane));
  const std::string samples =
      recipe.integer("samples") > 1 ? fmt::format(" {}", as_typed(recipe, "samples")) : "";
  factors.push_back(
      count_factor(as_typed(recipe, "size") + samples, static_cast<double>(plan.samples())));
  if (plan.verifies()) {
    const int times = 1 + plan.ladder.worth;
    factors.push_back({static_cast<double>(times),
                       fmt::format("--{} takes about {} times as long as the map alone",
                                   plan.ladder.refines ? "refine" : "verify", times)});
  }
  return factors;
}

CostFactor count_factor(const std::string& setting, double pendulums) {
  return {pendulums / (1 << 20),
          fmt::format("{} makes {} pendulums", setting, count_text(pendulums))};
}

std::string chief_cost(std::span<const CostFactor> factors) {
  return std::ranges::max_element(factors, {}, &CostFactor::times)->reason;
}

}  // namespace chaosmap
