// The stops of a tour, as people name them.
#pragma once

#include <string>

#include "recipe/recipe.h"

namespace chaosmap {

/// The text is a file or a store as for `load_recipe`, or else a preset's name, or else settings
/// such as `center=2.2,-1.1 span=0.01`. A name or settings are laid over `base`, and so is a file
/// that needs base's system. Throws BadInput.
Recipe read_stop(const std::string& text, const Recipe& base);

}  // namespace chaosmap
