#include "plan/map_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/errors.h"
#include "plan/input_warnings.h"
#include "plan/maps.h"
#include "plan/pilot.h"
#include "plan/plan.h"
#include "plan/precision.h"
#include "plan/view.h"

namespace chaosmap {
namespace {

void check_sample_count(const MapPlan& plan) {
  if (plan.samples() <= max_samples) return;
  const std::string_view name = plan.recipe.integer("samples") > 1 ? "samples" : "size";
  throw InvalidSetting(name, plan.recipe.text(name),
                       fmt::format("makes {} pendulums at size {}, and the limit is {}",
                                   plan.samples(), plan.recipe.text("size"), max_samples));
}

void check_window(const MapPlan& plan) {
  if (plan.experiment.precision != Precision::f64x2) return;  // The others earn a warning.
  const auto shortfall = window_shortfall(Precision::f64x2, plan.plane);
  if (!shortfall) return;
  const auto pitch = [](const PlaneAxis& axis) { return axis.width.hi / axis.count; };
  std::string_view name = pitch(plan.plane.y) < pitch(plan.plane.x) ? "y-range" : "x-range";
  if (plan.recipe.applies("span")) name = "span";
  throw InvalidSetting(name, plan.recipe.text(name), "no precision is finer, and " + *shortfall);
}

/// Whether it is the default map, at any size. A test shows that this passes the pilot, so the
/// commonest map need not wait for one.
bool is_default_map(const Recipe& recipe) {
  return std::ranges::all_of(all_settings(), [&](const Setting& setting) {
    return setting.decides != Setting::Decides::values || setting.name == "size" ||
           setting.name == "samples" || !recipe.has(setting.name) ||
           (recipe.text(setting.name) == setting.default_text && setting.instead_of.empty());
  });
}

Precision precision_for(const MapPlan& plan, double floor, bool piloted) {
  const Recipe& recipe = plan.recipe;
  if (recipe.keeps_first_rules()) return starting_precision(plan.experiment, plan.plane);
  Experiment experiment = plan.experiment;
  experiment.precision = automatic_precision(experiment, plan.plane);
  const bool is_open = recipe.is_auto("precision") && !recipe.resolved("precision");
  if (!piloted || !is_open || is_default_map(recipe)) return experiment.precision;
  return piloted_precision(experiment, population_of(plan.plane, floor));
}

MapPlan plan_recipe(Recipe recipe, bool piloted) {
  MapPlan plan{.recipe = std::move(recipe)};
  plan.plane = plane_of(plan.recipe);
  plan.grid = grid_of(plan.recipe);
  check_sample_count(plan);

  const std::vector<Setup> corners = corners_of(plan.plane);
  Experiment& experiment = plan.experiment;
  experiment = resolve_experiment(plan.recipe, traits_of(plan.recipe.text("map")).kind, corners);
  const double floor = automatic_floor(experiment.map, corners);
  experiment.precision = resolve_precision(plan.recipe, precision_for(plan, floor, piloted));
  check_window(plan);
  const bool has_twin = traits_of(experiment.map).has_twin;
  if (has_twin) check_twin(plan.recipe, experiment);

  plan.plain = experiment.is_plain() && fits_a_grid(plan.plane);
  const Agility agility(experiment, corners);
  plan.ladder = resolve_ladder(
      plan.recipe, experiment,
      {agility, floor, plan.plain, starting_precision(experiment, plan.plane) == Precision::f32});
  // Twins are offset by +epsilon on both sides, so their map has no mirror.
  plan.mirrored = is_point_symmetric(plan.plane) && is_point_symmetric(plan.grid) && !has_twin;
  plan.warnings = input_warnings(plan);
  std::ranges::move(method_warnings(plan), std::back_inserter(plan.warnings));
  if (auto warning = idle_drive(corners)) plan.warnings.push_back(std::move(*warning));
  return plan;
}

}  // namespace

Starts MapPlan::starts(std::int64_t first, std::int64_t count) const {
  if (plain) return {.grid = grid, .first = first, .count = count};
  return {.first = first, .count = count, .plane = plane};
}

std::vector<std::string> method_warnings(const MapPlan& plan) {
  const Experiment& experiment = plan.experiment;
  std::vector<std::string> warnings;
  for (auto warning : {precision_shortfall(experiment, plan.plane),
                       long_step(experiment, Agility(experiment, corners_of(plan.plane)))}) {
    if (warning) warnings.push_back(std::move(*warning));
  }
  return warnings;
}

MapPlan make_plan(Recipe recipe) { return plan_recipe(std::move(recipe), true); }
MapPlan draft_plan(Recipe recipe) { return plan_recipe(std::move(recipe), false); }

}  // namespace chaosmap
