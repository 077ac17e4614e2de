// From one picture to the next of a dive: `--pixel`, `--zoom` and `--seek`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backend.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// As the user typed them.
struct Move {
  std::optional<std::string> pixel, zoom;
  bool seeks = false;
};

struct Moved {
  Recipe recipe;
  std::string note;  ///< What a search found, if there was one.
  std::vector<std::string> warnings;
};

/// Centres the recipe's window on the pixel, then narrows it, and then seeks. The pixel is one of
/// `shown`, which may have another size and window. Throws BadInput, also if a search finds
/// nothing, or Interrupted.
Moved moved(Recipe recipe, const Recipe& shown, const Move& move, const Progress& progress);

}  // namespace chaosmap
