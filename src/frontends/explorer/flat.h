// Why a view has nothing to see, and what would cure that.
#pragma once

#include <optional>
#include <string>

#include "frontends/explorer/exchange.h"
#include "graphics/color_map.h"
#include "plan/map_plan.h"

namespace chaosmap::explorer {

struct Flat {
  std::string why;    ///< A sentence.
  std::string label;  ///< For the button that cures it.
  Fields cure;        ///< Further fields of /api/view. With none, the cure is to seek detail.
};

/// For a precision that was chosen, and cannot tell the samples apart. It runs no pilot.
std::optional<Flat> too_coarse(const MapPlan& plan);

/// For every other cause. It runs a pilot of the view, and more to try a cure. `base` has the
/// settings of the view's system.
std::optional<Flat> diagnose(const MapPlan& plan, const ColorMap& colors, const Recipe& base);

}  // namespace chaosmap::explorer
