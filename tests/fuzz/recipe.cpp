// The input is a recipe. After a line of dashes may come another, which overrides it as flags
// would.

#include <string>

#include "fuzz/fuzz.h"
#include "plan/cost.h"
#include "plan/map_plan.h"
#include "recipe/toml.h"
#include "support/schema.h"

namespace chaosmap::fuzz {
namespace {

Recipe read_layers(std::string_view input) {
  constexpr std::string_view divider = "\n---\n";
  const std::size_t end = input.find(divider);
  Recipe recipe = test::parse_toml(input.substr(0, end), "recipe");
  if (end != std::string_view::npos) {
    recipe.override_with(test::parse_toml(input.substr(end + divider.size()), "flags"));
  }
  return recipe;
}

}  // namespace

void check(std::string_view input) {
  const auto recipe = unless_refused([&] { return read_layers(input); });
  if (!recipe) return;
  // A preset's formula may give a value beyond its setting's limits, which the reader refuses.
  const auto copy =
      unless_refused([&] { return test::parse_toml(format_recipe(*recipe), "copy"); });
  require(!copy || format_recipe(*copy) == format_recipe(*recipe));

  const auto plan = unless_refused([&] { return make_plan(*recipe); });
  if (!plan) return;

  // What a picture carries must make the same map, and be carried by that one unchanged.
  const std::string written = format_recipe(plan->recipe);
  const MapPlan again = make_plan(test::parse_toml(written, "written"));
  require(format_recipe(again.recipe) == written);
  require(again.experiment.dt == plan->experiment.dt);
  require(again.experiment.precision == plan->experiment.precision);
  require(cost_of(again.system->kernels(), again.experiment) ==
          cost_of(plan->system->kernels(), plan->experiment));
  require(again.mirrored == plan->mirrored);
}

}  // namespace chaosmap::fuzz
