// Recipes as TOML text, whether that lies in a file of its own or inside a picture.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "recipe/recipe.h"

namespace chaosmap {

/// Goes up only when text that an older release would accept comes to mean something else.
inline constexpr int recipe_format = 1;

inline constexpr std::size_t max_recipe_bytes = std::size_t{1} << 20;

/// Reads a recipe as people and their editors save it: in any usual encoding and letter case, with
/// or without quotes and [section] headers. Throws BadInput that names `origin` and the line.
/// A recipe with a [system] table gets that table's schema, and any other gets `schema`.
Recipe parse_recipe(std::string_view text, std::string_view origin, SharedSchema schema);

/// Whether the recipe has the schema's own [system] table, or neither has one.
bool is_for_system(std::string_view text, std::string_view origin, const Schema& schema);

/// Strict TOML in ASCII. It spells out every default and preset, so that it means the same to a
/// release in which those have changed. A system's defaults are in its table, which is written
/// whole.
std::string format_recipe(const Recipe& recipe);

/// The [system] table alone.
std::string format_system_table(const SystemTable& table);

}  // namespace chaosmap
