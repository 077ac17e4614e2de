#pragma once

#include <optional>

#include "graphics/row_painter.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// That of the plan's picture, which has the recipe's size unless it is to have so many `pixels`.
inline PictureLayout layout_of(const MapPlan& plan, const ColorMap& colors,
                               std::optional<Size> pixels = {}) {
  const Recipe& recipe = plan.recipe;
  return {.samples = {plan.width(), plan.height()},
          .pixels = pixels.value_or(recipe.size("size")),
          .channels = plan.experiment.own_channels() + (colors.shading().times ? 1 : 0),
          .format = {recipe.text("bits") == "16" ? 16 : 8, colors.palette().translucent},
          .dither = recipe.flag("dither")};
}

}  // namespace chaosmap
