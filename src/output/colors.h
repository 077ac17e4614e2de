// From a recipe's settings to the colours of its map.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graphics/color_map.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// What `auto` takes for values of both signs, as it marks zero.
inline constexpr std::string_view signed_palette = "frostfire";

/// Resolves the palette, its range and any levels in the plan's recipe. `auto` follows from the
/// settings, so that neighbouring windows match, or where those say too little, from a pilot, as
/// `fit` does. Throws InvalidSetting.
ColorMap resolve_colors(MapPlan& plan);

/// Whether the scale goes by `color-levels`, which cost a pilot unless they are given.
bool is_fitted(const Recipe& recipe);

/// For settings of colour that will have no effect. A palette that is `auto` must be resolved.
std::vector<std::string> color_warnings(const Recipe& recipe);

}  // namespace chaosmap
