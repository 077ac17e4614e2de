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

}  // namespace

Plan make_plan(Recipe recipe) {
  Plan plan{.recipe = std::move(recipe)};
  plan.grid = grid_of(plan.recipe);
  check_sample_count(plan);

  plan.experiment = resolve_experiment(plan.recipe, traits_of(plan.recipe.text("map")).kind);
  plan.experiment.precision =
      resolve_precision(plan.recipe, automatic_precision(plan.experiment, plan.grid));
  const bool has_twin = traits_of(plan.experiment.map).has_twin;
  if (has_twin) check_twin(plan.recipe, plan.experiment);
  plan.mirrored = is_point_symmetric(plan.grid) && !has_twin;  // Every twin leans the same way.
  if (auto shortfall = precision_shortfall(plan.experiment, plan.grid)) {
    plan.warnings.push_back(std::move(*shortfall));
  }
  return plan;
}

}  // namespace chaosmap
