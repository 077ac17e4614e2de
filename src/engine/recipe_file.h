#pragma once

#include <filesystem>

#include "recipe/recipe.h"

namespace chaosmap {

/// The recipe in a TOML file, or in a PNG, a pyramid or a store that chaosmap wrote. What the file
/// holds decides between TOML and PNG, not its name. Throws BadInput.
Recipe load_recipe(const std::filesystem::path& path);

}  // namespace chaosmap
