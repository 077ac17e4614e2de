#include "output/style.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "base/errors.h"
#include "plan/maps.h"
#include "plan/plan.h"
#include "plan/precision.h"
#include "plan/quantities.h"
#include "plan/view.h"
#include "systems/double_pendulum/setup-inl.h"

namespace chaosmap {
namespace {

struct MapStyle {
  std::string title;
  std::string legend;  ///< Beside the colour bar.
  std::string palette;
  Range range;
  bool logarithmic = false;
};

/// About the rate at which an arm falls or spins over, in 1/s, in the map's quickest corner.
double pace_of(const MapPlan& plan) {
  double pace = 0;
  for (const Setup& corner : corners_of(plan.plane)) {
    const auto [A, B, C, G1, G2] =
        physics::si_coefficients_of<double>(corner, plan.experiment.model).lagrangian;
    const PhasePoint start = physics::start_of<double>(corner);
    const double spin = std::max(std::abs(start.w1), std::abs(start.w2));
    pace = std::max(pace, std::sqrt(std::max(G1 / A, G2 / C)) + 2 * spin);
  }
  return pace > 0 ? pace : 1;
}

/// About the pull of the lower bob as it hangs, spins or is shaken, in newtons.
double pull_of(const MapPlan& plan) {
  double pull = 0;
  for (const Setup& corner : corners_of(plan.plane)) {
    const auto si = physics::si_coefficients_of<double>(corner, Model::point);
    const Parameters p = physics::parameters_of<double>(corner);
    const double spin = physics::start_of<double>(corner).w2;
    const double shake = std::hypot(si.drive_x, si.drive_y) * std::pow(si.drive_frequency, 2);
    pull = std::max(pull, p.m2 * (p.g + shake + p.l2 * spin * spin / 8));
  }
  return pull > 0 ? pull : 1;
}

/// From the soonest that an event is likely, to t-max.
Range times_from(double soonest, const MapPlan& plan) {
  const double hi = std::min(plan.experiment.t_max, 1000 * soonest);
  return {std::min(soonest, hi / 10), hi};
}

std::string flip_title(FlipRule rule) {
  switch (rule) {
    case FlipRule::upper: return "Time until the upper arm flips";
    case FlipRule::lower: return "Time until the lower arm flips";
    case FlipRule::elbow: return "Time until the elbow folds over";
    case FlipRule::fall: return "Time until an arm falls below level";
    case FlipRule::either: break;
  }
  return "Time until either arm flips";
}

MapStyle style_of(const MapPlan& plan) {
  const Experiment& e = plan.experiment;
  const double pace = pace_of(plan);
  switch (e.map) {
    case MapKind::divergence:
      return {fmt::format("Time to diverge from ε = {:g} to {:g}", e.epsilon, e.threshold),
              "time to diverge (s)", "magma",
              times_from(std::max(std::log(e.threshold / e.epsilon) / 2, 1.0) / pace, plan), true};
    case MapKind::separation:
      // Only friction brings twins much closer, and the rates bound how far they can part.
      return {fmt::format("Separation after {:g} s from ε = {:g}", e.t_max, e.epsilon),
              "log₁₀ of the distance",
              "viridis",
              {std::log10(std::min(e.epsilon, 1.0)) - (e.damped ? 8 : 0),
               std::log10(std::max(8 * pace, 4.0))}};
    case MapKind::lyapunov:
      // Over a short time, the tangent's first turn to the fastest direction counts as growth.
      return {fmt::format("Lyapunov exponent over {:g} s", e.t_max),
              "exponent (1/s)",
              "inferno",
              {e.damped ? -0.2 * pace : 0, 0.6 * pace + std::min(4 / e.t_max, 2 * pace)}};
    case MapKind::energy_error:
      return {fmt::format("Energy error after {:g} s", e.t_max),
              "relative error",
              "cividis",
              {e.precision == Precision::f32 ? 1e-8 : 1e-12, drift_threshold},
              true};
    case MapKind::tension:
      return {fmt::format("Least tension in either arm over {:g} s", e.t_max),
              "tension (N); below 0 a string goes slack",
              "frostfire",
              {-8 * pull_of(plan), pull_of(plan)}};
    case MapKind::flip: break;
  }
  return {flip_title(e.flip), e.flip == FlipRule::fall ? "time to fall (s)" : "time to flip (s)",
          "ember", times_from(1 / pace, plan), true};
}

AxisLabel axis_label(std::string_view setting, const PlaneAxis& axis) {
  return {.title = std::string(quantity_named(setting).title),
          .center = axis.center.hi,
          .width = axis.width.hi,
          .angle = is_angle(axis.quantity) && !axis.logarithmic,
          .logarithmic = axis.logarithmic,
          .center_rest = axis.center.lo};
}

}  // namespace

ColorMap resolve_colors(MapPlan& plan) {
  Recipe& recipe = plan.recipe;
  const MapStyle look = style_of(plan);
  const Palette& palette = find_palette(resolve(recipe, "palette", look.palette));
  if (palette.decades > 0 && traits_of(plan.experiment.map).event.empty()) {
    throw InvalidSetting("palette", palette.name,
                         fmt::format("colours times, and the {} map holds none; try {}",
                                     recipe.text("map"), look.palette));
  }
  const std::string automatic = fmt::format("{:.3g}:{:.6g}", look.range.lo, look.range.hi);
  const std::string range = resolve(recipe, "color-range", automatic);
  const auto [lo, hi] = parse_range(range);
  if (look.logarithmic && lo <= 0) {
    throw InvalidSetting("color-range", range,
                         "must be above zero on this map's log scale; try " + automatic);
  }
  const double g = recipe.number("g");
  return {palette,
          {.lo = lo,
           .hi = hi,
           .logarithmic = look.logarithmic,
           .time_unit = g > 0 ? std::sqrt(recipe.number("l1") / g) : 1}};
}

MapPlan resolved_plan(Recipe recipe) {
  MapPlan plan = make_plan(std::move(recipe));
  resolve_colors(plan);
  return plan;
}

Annotation annotation_of(const MapPlan& plan, const ColorMap& colors, const Tally& tally) {
  const MapStyle look = style_of(plan);
  Annotation annotation{.title = look.title,
                        .subtitle = caption_of(plan),
                        .x = axis_label(plan.recipe.text("x"), plan.plane.x),
                        .y = axis_label(plan.recipe.text("y"), plan.plane.y),
                        .colors = colors,
                        .color_title = look.legend};
  const auto add_key = [&](std::int64_t count, Status status, std::string_view label) {
    if (count > 0) annotation.key.push_back({status, std::string(label)});
  };
  add_key(tally.not_yet, Status::not_yet, fmt::format("not by {:g} s", plan.experiment.t_max));
  add_key(tally.never, Status::never, "never: too little energy");
  add_key(tally.failed, Status::failed, "integration failed");
  return annotation;
}

std::optional<Annotation> margins_of(const MapPlan& plan, const ColorMap& colors,
                                     const Contents& contents) {
  if (!plan.recipe.flag("annotate")) return std::nullopt;
  Annotation annotation = annotation_of(plan, colors, contents.outcomes);
  if (contents.not_computed > 0) annotation.key.push_back({Status::not_computed, "not computed"});
  if (contents.unconfirmed > 0) {
    annotation.dimmed_label =
        fmt::format("not confirmed within {:g}%", 100 * plan.ladder.tolerance);
  }
  return annotation;
}

}  // namespace chaosmap
