// How a map is shown: its colours, and the words around it.
#pragma once

#include <optional>

#include "compute/tile.h"
#include "graphics/annotate.h"
#include "graphics/color_map.h"
#include "integrate/outcome.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// Resolves the palette and the colour range in the plan's recipe. They follow from the settings,
/// never from the values, so that neighbouring windows match. Throws InvalidSetting.
ColorMap resolve_colors(MapPlan& plan);

/// `make_plan`, with those resolved too.
MapPlan resolved_plan(Recipe recipe);

/// The plan of a new picture of the same values. A size at which each pixel is N by N of them can
/// be said in a recipe; for any other, it keeps the size that gives the same values.
MapPlan recolored(MapPlan plan, const Recipe& changes);

/// One line on the system and its integration, to go under a title. The arguments are those of
/// `System::caption`.
std::string caption_of(const Plan& plan, const Start& start,
                       std::span<const std::int32_t> axes = {});
std::string caption_of(const MapPlan& plan);

/// With a key to each kind of pixel that `tally` counts.
Annotation annotation_of(const MapPlan& plan, const ColorMap& colors, const Tally& tally);

/// The annotation if the recipe asks for one, with a key to each kind of pixel in `contents`.
std::optional<Annotation> margins_of(const MapPlan& plan, const ColorMap& colors,
                                     const Contents& contents);

}  // namespace chaosmap
