// How a map is shown: its colours, and the words around it.
#pragma once

#include <string>

#include "engine/plan.h"
#include "image/annotate.h"
#include "image/color_map.h"
#include "physics/outcome.h"

namespace chaosmap {

/// One line on the pendulum, its start rates and the integration.
std::string caption_of(const Recipe& recipe, const Experiment& experiment, const Start& start);

/// Resolves the palette and the colour range in the plan's recipe. They follow from the settings,
/// never from the values, so that neighbouring windows match. Throws InvalidSetting.
ColorMap resolve_colors(Plan& plan);

/// With a key to each kind of pixel that `tally` counts.
Annotation annotation_of(const Plan& plan, const ColorMap& colors, const Tally& tally);

}  // namespace chaosmap
