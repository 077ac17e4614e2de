// From a recipe's text to an experiment. What each `auto` becomes is recorded in the recipe, or
// taken from there if it was recorded before.
#pragma once

#include <string>
#include <string_view>

#include "physics/experiment.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// The setting's text, or if that is `auto`, what it became before, or else `automatic`.
std::string resolve(Recipe& recipe, std::string_view name, const std::string& automatic);

/// All of the experiment but its precision. Throws BadInput past the limits.
Experiment resolve_experiment(Recipe& recipe);

Precision resolve_precision(Recipe& recipe, Precision automatic);

}  // namespace chaosmap
