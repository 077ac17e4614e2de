// The recipe of each frame in a film of maps.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "features/animate/options.h"
#include "recipe/recipe.h"

namespace chaosmap {

struct Script {
  int frames;
  /// All have one palette and one colour range. Throws BadInput for a value past its limits.
  std::function<Recipe(int frame)> recipe_of;
  std::string summary;
  std::vector<std::string> warnings;
  std::string_view swept;  ///< The setting that a sweep varies.
};

/// Each frame narrows the window by the same ratio, and the target keeps its place in the picture.
Script zoom_script(const Recipe& recipe, const FilmOptions& options);

/// Whether it is a real number, which can run smoothly from one value to another.
bool can_be_swept(const Setting& setting);

/// One setting goes from one value to another.
Script sweep_script(const Recipe& recipe, const FilmOptions& options);

/// Only t-max differs between frames. It rises to the recipe's own.
Script time_script(const Recipe& recipe, const FilmOptions& options);

}  // namespace chaosmap
