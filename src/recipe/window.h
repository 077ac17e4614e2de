// What becomes of the window when one recipe is laid over another.
#pragma once

#include <array>
#include <string_view>

#include "recipe/recipe.h"

namespace chaosmap {

/// The names of the settings that belong to one axis.
struct AxisSettings {
  std::string_view quantity, range, scale;
};

inline constexpr std::array<AxisSettings, 2> both_axes = {
    {{"x", "x-range", "x-scale"}, {"y", "y-range", "y-scale"}}};

/// Whether `upper` puts something on the axis that `lower`'s range and scale say nothing about.
/// Angles can share a range; metres and kilograms cannot.
bool outdates(const Recipe& lower, const Recipe& upper, const AxisSettings& axis);

/// The part of `lower`'s window that `upper` would displace without saying anything about it,
/// restated in terms that can stand beside `upper`.
Recipe rest_of_window(const Recipe& lower, const Recipe& upper);

}  // namespace chaosmap
