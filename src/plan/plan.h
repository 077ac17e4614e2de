// From a recipe's text to an experiment. What each `auto` becomes is recorded in the recipe, or
// taken from there if it was recorded before.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "integrate/experiment.h"
#include "plan/ladder.h"
#include "recipe/recipe.h"
#include "systems/double_pendulum/setup.h"

namespace chaosmap {

/// The setting's text, or if that is `auto`, what it became before, or else `automatic`.
std::string resolve(Recipe& recipe, std::string_view name, const std::string& automatic);

/// The setting that gives a quantity its values: its own, or the window's if it is an axis.
std::string source_of(const Recipe& recipe, std::string_view name);

Parameters parameters_of(const Recipe& recipe);

/// All of the experiment but its precision, for the pendulums between these `extremes`, or else for
/// the recipe's fixed values. The step suits `agility`, if that is known more closely than they
/// bound it. Throws BadInput past the limits, and where the map is not defined.
Experiment resolve_experiment(Recipe& recipe, MapKind map, std::span<const Setup> extremes,
                              std::optional<Agility> agility = {});
Experiment resolve_experiment(Recipe& recipe, MapKind map);

inline bool conserves_energy(const Experiment& e) { return !e.driven && !e.damped; }

/// Only for bobs without friction is each arm's force one pull along it.
bool has_tensions(const Experiment& experiment);

/// A warning, if the drive has a stroke but no frequency, or the reverse.
std::optional<std::string> idle_drive(std::span<const Setup> extremes);

/// A warning, if the step is several times the automatic one. The energy cannot be relied on to
/// show that, least of all under a drive.
std::optional<std::string> long_step(const Experiment& experiment, Agility agility);

Precision resolve_precision(Recipe& recipe, Precision automatic);

/// Throws InvalidSetting for an epsilon or a threshold that the experiment cannot honour.
void check_twin(const Recipe& recipe, const Experiment& experiment);

/// What a ladder depends on in the pendulums that it checks.
struct Checked {
  Agility agility;
  double floor;                 ///< The automatic one.
  bool plain = false;           ///< The specialised kernels run them.
  bool starts_fit_f32 = false;  ///< Any finer precision is only for the rounding that builds up.
};

/// The rungs that `verify` or `refine` asks for. Throws InvalidSetting where there can be none.
Ladder resolve_ladder(Recipe& recipe, const Experiment& experiment, const Checked& checked);

}  // namespace chaosmap
