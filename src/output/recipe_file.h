#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

#include "recipe/recipe.h"

namespace chaosmap {

/// The recipe in a TOML file, or in a PNG, a pyramid or a store that chaosmap wrote. What the file
/// holds decides between TOML and PNG, not its name. Throws BadInput.
Recipe load_recipe(const std::filesystem::path& path, const SharedSchema& schema);

/// The same for TOML or a PNG that is already open. Errors call it `origin`.
Recipe read_recipe(std::istream& file, const std::string& origin, const SharedSchema& schema);

/// What to tell the user of a recipe that was read from `origin`. One with no settings is more
/// likely a failed download or the wrong file than a wish for the defaults.
std::vector<std::string> recipe_warnings(const Recipe& recipe, const std::string& origin);

}  // namespace chaosmap
