#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/recipe.h"

namespace chaosmap {

/// The recipe in a TOML file, or in a PNG, a TIFF, an SVG, a pyramid or a store that chaosmap
/// wrote. The first four are told apart by their bytes, not by their names. Its schema is that of
/// its [system] table, if it has one, and otherwise `schema`. Throws BadInput.
Recipe load_recipe(const std::filesystem::path& path, const SharedSchema& schema);

/// The same for one of those four that is already open. Errors call it `origin`.
Recipe read_recipe(std::istream& file, const std::string& origin, const SharedSchema& schema);

/// What `--system` reads: a name from the gallery, TOML text (which has a line break), or else a
/// path as for `load_recipe`. All that it gives lies beneath any later setting. Front ends go on:
///
///     Recipe recipe = load_system("chain-3", double_pendulum_schema());
///     recipe.override_with(load_recipe(path, recipe.schema()));  // If there is a recipe too.
///     Recipe given = recipe.blank();
///     given.set("t-max", "10");
///     given.set_value("g", "1.62");
///     recipe.override_with(given);
///
/// So the system takes the place of any that the recipe has. Throws BadInput.
Recipe load_system(std::string_view system, const SharedSchema& built_in);

/// What to tell the user of a recipe that was read from `origin`. One with no settings is more
/// likely a failed download or the wrong file than a wish for the defaults.
std::vector<std::string> recipe_warnings(const Recipe& recipe, const std::string& origin);

}  // namespace chaosmap
