#include "engine/plan.h"

#include <fmt/format.h>

#include <utility>

#include "engine/maps.h"
#include "engine/precision.h"
#include "engine/resolve.h"
#include "engine/view.h"
#include "support/errors.h"

namespace chaosmap {
namespace {

void check_sample_count(const Plan& plan) {
  if (plan.samples() <= max_samples) return;
  throw InvalidSetting("samples", plan.recipe.text("samples"),
                       fmt::format("makes {:.3g} pendulums at size {}, and the limit is {:.3g}",
                                   static_cast<double>(plan.samples()), plan.recipe.text("size"),
                                   static_cast<double>(max_samples)));
}

void check_window(const Plan& plan) {
  if (plan.experiment.precision != Precision::f64x2) return;  // The others earn a warning.
  const auto shortfall = window_shortfall(Precision::f64x2, plan.plane);
  if (!shortfall) return;
  const auto pitch = [](const PlaneAxis& axis) { return axis.width.hi / axis.count; };
  std::string_view name = pitch(plan.plane.y) < pitch(plan.plane.x) ? "y-range" : "x-range";
  if (plan.recipe.applies("span")) name = "span";
  throw InvalidSetting(name, plan.recipe.text(name), "no precision is finer, and " + *shortfall);
}

}  // namespace

Starts Plan::starts(std::int64_t first, std::int64_t count) const {
  if (plain) return {.grid = grid, .first = first, .count = count};
  return {.first = first, .count = count, .plane = plane};
}

Plan make_plan(Recipe recipe) {
  Plan plan{.recipe = std::move(recipe)};
  plan.plane = plane_of(plan.recipe);
  plan.grid = grid_of(plan.recipe);
  check_sample_count(plan);

  const std::vector<Setup> corners = corners_of(plan.plane);
  Experiment& experiment = plan.experiment;
  experiment = resolve_experiment(plan.recipe, traits_of(plan.recipe.text("map")).kind, corners);
  experiment.precision =
      resolve_precision(plan.recipe, automatic_precision(experiment, plan.plane));
  check_window(plan);
  const bool has_twin = traits_of(experiment.map).has_twin;
  if (has_twin) check_twin(plan.recipe, experiment);

  plan.plain = experiment.is_plain() && fits_a_grid(plan.plane);
  plan.ladder = resolve_ladder(plan.recipe, experiment, Agility(experiment, corners));
  // Every twin leans the same way.
  plan.mirrored = is_point_symmetric(plan.plane) && is_point_symmetric(plan.grid) && !has_twin;
  for (auto warning : {precision_shortfall(experiment, plan.plane), idle_drive(corners)}) {
    if (warning) plan.warnings.push_back(std::move(*warning));
  }
  return plan;
}

}  // namespace chaosmap
