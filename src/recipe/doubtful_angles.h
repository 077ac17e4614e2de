// Angles that are read as radians, though whoever typed them probably meant something else. An
// angle with a unit, `rad` included, is never in doubt.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/recipe.h"

namespace chaosmap {

/// How a recipe is used: by a map, by one start, or by an ensemble with some arrays.
struct RecipeUse {
  static RecipeUse of_map(const Recipe& recipe);

  bool varies(std::string_view name) const;

  std::vector<std::string> varied;  ///< The settings that differ between starts, x before y.
  bool has_window = false;
  bool finds_flips = false;
  bool is_trace = false;  ///< A trace reports what every map would.
  /// At an end of a sweep, the setting that it varies, and the flag that gave the value there.
  std::string_view swept, swept_flag;
};

/// A setting, and two texts that would leave no doubt about it.
struct DoubtfulAngle {
  std::string_view setting;
  std::string as_meant, as_read;
};

/// One of those texts for each, as in `--NAME 90deg`.
std::string flags_for(const RecipeUse& use, std::span<const DoubtfulAngle> doubts,
                      std::string DoubtfulAngle::* text);

/// The start's angles, or the window's, if one of them is a round number that is far more than a
/// turn, such as 90.
std::vector<DoubtfulAngle> bare_degrees(const Recipe& recipe, const RecipeUse& use);

/// The multiple of pi/2 that a bare number is, if it is one that was rounded or cut off after two
/// places or more, such as 3.14.
std::optional<std::string> multiple_cut_short(const std::string& number);

/// A map's recipe that the program has made from these two, with `rad` after any of its own numbers
/// that would be in doubt.
Recipe with_radians_marked(Recipe made, const Recipe& before, const Recipe& changes);

}  // namespace chaosmap
