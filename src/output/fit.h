// Colours that fit a map. They go by a pilot and not by the map's pixels, so they are known before
// the first tile, and are the same at every size and on every back end.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graphics/color_map.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// How many percentiles are measured. They are evenly spaced from the 0.5th to the 99.5th.
inline constexpr std::size_t level_count = 33;

/// Those of one channel of the map's values. There are none if the pilot finds no value.
std::vector<double> measure_levels(const MapPlan& plan, std::size_t channel = 0);

/// As the setting `color-levels` has them, in as few digits as keep them in their places.
std::string levels_text(std::span<const double> levels);

/// Throws InvalidSetting unless they are numbers in ascending order, or the word `none`.
std::vector<double> parse_levels(std::string_view text);

/// The recipe's `color-levels`. If those are `auto`, they are measured and recorded.
std::vector<double> resolve_levels(MapPlan& plan, std::size_t channel = 0);

/// For each channel, a range that holds all but the highest and the lowest hundredth of a quick
/// pilot's values, or nothing if it has none. A long run is cut short.
std::vector<std::optional<Range>> rough_ranges(const MapPlan& plan);

/// Widened to multiples of a power of ten that is under a fifth of its width, and written so.
std::string round_range_text(Range range);

/// Advice to use `fit`, if the range is `auto` and the map's values lie in under half of it. It
/// does not look if that would add much to the map's cost.
std::optional<std::string> unused_palette_note(const MapPlan& plan, const ColorMap& colors);

}  // namespace chaosmap
