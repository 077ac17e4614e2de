// Angles that are read as radians, though whoever typed them probably meant something else. An
// angle with a unit, `rad` included, is never in doubt.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "integrate/experiment.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// How a recipe is used: by a map, by one pendulum, or by an ensemble with some arrays.
struct RecipeUse {
  static RecipeUse of_map(const Recipe& recipe);

  bool varies(std::string_view name) const;

  std::vector<std::string> varied;  ///< The settings that differ between pendulums, x before y.
  bool has_window = false;
};

/// A setting, and two texts that would leave no doubt about it.
struct DoubtfulAngle {
  std::string_view setting;
  std::string as_meant, as_read;
};

/// The start's angles, or the window's, if one of them is a round number that is far more than a
/// turn, as in `--theta 90`.
std::vector<DoubtfulAngle> bare_degrees(const Recipe& recipe, const RecipeUse& use);

/// The start's angles that are a multiple of pi/2 cut short, as in `--theta 3.14`, if the multiple
/// itself would put an arm exactly where this rule counts a flip.
std::vector<DoubtfulAngle> rounded_pi(const Recipe& recipe, const RecipeUse& use, FlipRule rule);

/// A map's recipe that the program has made from these two, with `rad` after any of its own numbers
/// that would be in doubt.
Recipe with_radians_marked(Recipe made, const Recipe& before, const Recipe& changes = {});

}  // namespace chaosmap
