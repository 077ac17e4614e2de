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

Parameters parameters_of(const Recipe& recipe);

/// All of the experiment but its precision. Throws BadInput past the limits.
Experiment resolve_experiment(Recipe& recipe, MapKind map);

Precision resolve_precision(Recipe& recipe, Precision automatic);

/// Throws InvalidSetting for an epsilon or a threshold that the experiment cannot honour.
void check_twin(const Recipe& recipe, const Experiment& experiment);

}  // namespace chaosmap
