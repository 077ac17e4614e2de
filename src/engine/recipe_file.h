#pragma once

#include <filesystem>

#include "recipe/recipe.h"

namespace chaosmap {

/// The recipe in a TOML file, or in a PNG that chaosmap wrote. What the file holds decides which,
/// not its name. Throws BadInput.
Recipe load_recipe(const std::filesystem::path& path);

}  // namespace chaosmap
