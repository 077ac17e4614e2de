#include "engine/look.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "engine/precision.h"
#include "engine/resolve.h"
#include "support/errors.h"

namespace chaosmap {
namespace {

/// From about the time in which an arm falls or spins over, to t-max.
Range flip_range(const Plan& plan) {
  const auto [A, B, C, G1, G2] = plan.experiment.mechanics;
  const double spin = std::max(std::abs(plan.grid.origin.w1), std::abs(plan.grid.origin.w2));
  const double quickest = 1 / (std::sqrt(std::max(G1 / A, G2 / C)) + 2 * spin);
  const double hi = std::min(plan.experiment.t_max, 1000 * quickest);
  return {std::min(quickest, hi / 10), hi};
}

std::string axis_title(std::string_view quantity) {
  if (quantity == "theta") return "upper arm θ (rad)";
  return quantity == "phi" ? "lower arm, relative: φ (rad)" : "lower arm θ₂ (rad)";
}

AxisLabel axis_label(std::string_view quantity, const GridAxis& axis) {
  return {.title = axis_title(quantity), .center = axis.center, .width = axis.width, .angle = true};
}

std::string title_of(const Experiment& experiment) {
  switch (experiment.flip) {
    case FlipRule::upper: return "Time until the upper arm flips";
    case FlipRule::lower: return "Time until the lower arm flips";
    case FlipRule::elbow: return "Time until the elbow folds over";
    case FlipRule::either: break;
  }
  return "Time until either arm flips";
}

std::string subtitle_of(const Plan& plan) {
  const Recipe& recipe = plan.recipe;
  const Start& start = plan.grid.origin;
  const std::string release =
      start.w1 == 0 && start.w2 == 0
          ? "from rest"
          : fmt::format("α = {:g}, β = {:g} rad/s", start.w1, start.w2 - start.w1);
  return fmt::format(
      "{} of {:g} and {:g} kg, arms {:g} and {:g} m, g = {:g} m/s², {} · {}, {}, dt = {:g} s",
      recipe.text("model") == "rods" ? "Rods" : "Bobs", recipe.number("m1"), recipe.number("m2"),
      recipe.number("l1"), recipe.number("l2"), recipe.number("g"), release,
      recipe.text("integrator"), name_of(plan.experiment.precision), plan.experiment.dt);
}

}  // namespace

ColorMap resolve_colors(Plan& plan) {
  Recipe& recipe = plan.recipe;
  const Palette& palette = find_palette(resolve(recipe, "palette", "ember"));
  const Range automatic = flip_range(plan);
  const std::string range =
      resolve(recipe, "color-range", fmt::format("{:.3g}:{:.6g}", automatic.lo, automatic.hi));
  const auto [lo, hi] = parse_range(range);
  if (lo <= 0) {
    throw InvalidSetting("color-range", range,
                         "must be above zero on this map's log scale; try 0.3:30");
  }
  const double g = recipe.number("g");
  return {palette,
          {.lo = lo,
           .hi = hi,
           .logarithmic = true,
           .time_unit = g > 0 ? std::sqrt(recipe.number("l1") / g) : 1}};
}

Annotation annotation_of(const Plan& plan, const ColorMap& colors, const Tally& tally) {
  Annotation annotation{.title = title_of(plan.experiment),
                        .subtitle = subtitle_of(plan),
                        .x = axis_label(plan.recipe.text("x"), plan.grid.x),
                        .y = axis_label(plan.recipe.text("y"), plan.grid.y),
                        .colors = colors,
                        .color_title = "time to flip (s)"};
  if (tally.not_yet > 0) {
    annotation.key.push_back(
        {Status::not_yet, fmt::format("not by {:g} s", plan.experiment.t_max)});
  }
  if (tally.never > 0) annotation.key.push_back({Status::never, "never: too little energy"});
  if (tally.failed > 0) annotation.key.push_back({Status::failed, "integration failed"});
  return annotation;
}

}  // namespace chaosmap
