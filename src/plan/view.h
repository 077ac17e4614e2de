// The window of a recipe's map.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "system/start.h"

namespace chaosmap {

/// The recipe's samples. Throws BadInput if its axes contradict each other or a fixed value, or
/// if its window leaves a quantity's limits or has units of another kind.
Plane plane_of(const Recipe& recipe);

/// Throws InvalidSetting, blaming `name`, unless the units in a point of the recipe's plane are of
/// the kinds that its axes have.
void check_units_of_point(const Recipe& recipe, std::string_view name, std::string_view point);

/// Advice, if a size that is not square has stretched the default window of two angles.
std::optional<std::string> stretch_note(const Recipe& recipe);

}  // namespace chaosmap
