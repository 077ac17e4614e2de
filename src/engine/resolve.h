// From a recipe's text to an experiment. What each `auto` becomes is recorded in the recipe, or
// taken from there if it was recorded before.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/ladder.h"
#include "physics/experiment.h"
#include "physics/setup.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// The setting's text, or if that is `auto`, what it became before, or else `automatic`.
std::string resolve(Recipe& recipe, std::string_view name, const std::string& automatic);

Parameters parameters_of(const Recipe& recipe);

/// All of the experiment but its precision, for the pendulums between these `extremes`, or else for
/// the recipe's fixed values. Throws BadInput past the limits, and where the map is not defined.
Experiment resolve_experiment(Recipe& recipe, MapKind map, std::span<const Setup> extremes);
Experiment resolve_experiment(Recipe& recipe, MapKind map);

inline bool conserves_energy(const Experiment& e) { return !e.driven && !e.damped; }

/// Only for bobs without friction is each arm's force one pull along it.
bool has_tensions(const Experiment& experiment);

/// A warning, if the drive has a stroke but no frequency, or the reverse.
std::optional<std::string> idle_drive(std::span<const Setup> extremes);

Precision resolve_precision(Recipe& recipe, Precision automatic);

/// Throws InvalidSetting for an epsilon or a threshold that the experiment cannot honour.
void check_twin(const Recipe& recipe, const Experiment& experiment);

/// The rungs that `verify` or `refine` asks for. Throws InvalidSetting where there can be none.
Ladder resolve_ladder(const Recipe& recipe, const Experiment& experiment, Agility agility);

}  // namespace chaosmap
