// Starts that are given by their energy, which one of the rates takes up.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "recipe/doubtful_angles.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// The rows `energy` and `solve`, for a system in which the energy is this quantity.
std::vector<Setting> energy_settings(std::int32_t quantity, std::string_view unit,
                                     std::string_view usual_range, std::vector<Choice> rates);

/// The setting that gives a quantity: the one that varies, or else the one that was given, or else
/// the usual one.
const Setting& source_of(const Recipe& recipe, const RecipeUse& use, std::int32_t quantity);

/// The rate that takes up the energy, or null if none is given. Throws BadInput.
const Setting* solved_rate(const Recipe& recipe, const RecipeUse& use);

}  // namespace chaosmap
