// How a map is shown: the words around it, and its plan with the colours resolved.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/tile.h"
#include "graphics/annotate.h"
#include "graphics/color_map.h"
#include "integrate/outcome.h"
#include "output/colors.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// `make_plan`, with the colours resolved too.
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

/// With a key to each kind of pixel in `contents`.
Annotation full_annotation_of(const MapPlan& plan, const ColorMap& colors,
                              const Contents& contents);

/// Whether the recipe asks for margins, or the picture is an SVG, which always has them.
bool has_margins(const Recipe& recipe, const std::optional<std::filesystem::path>& picture = {});

/// The full annotation, if the recipe asks for one.
std::optional<Annotation> margins_of(const MapPlan& plan, const ColorMap& colors,
                                     const Contents& contents);

/// For settings that will not show in a map's picture.
std::vector<std::string> picture_warnings(const Recipe& recipe,
                                          const std::optional<std::filesystem::path>& picture = {});

}  // namespace chaosmap
