#include "output/style.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "base/errors.h"

#include "recipe/values.h"

namespace chaosmap {
namespace {

struct MapStyle {
  std::string title;
  std::string legend;  ///< Beside the colour bar.
  std::string palette;
  Range range;
  bool logarithmic = false;
};

/// The largest in any of the map's corners, or 1 if that is zero.
double largest(const MapPlan& plan, double Scales::* scale) {
  double most = 0;
  for (const Start& corner : plan.corners)
    most = std::max(most, plan.system->scales(corner).*scale);
  return most > 0 ? most : 1;
}

/// From the soonest that an event is likely, to t-max.
Range times_from(double soonest, const MapPlan& plan) {
  const double hi = std::min(plan.experiment.t_max, 1000 * soonest);
  return {std::min(soonest, hi / 10), hi};
}

MapStyle style_of(const MapPlan& plan) {
  const Experiment& e = plan.experiment;
  const SystemTraits traits = plan.system->traits();
  const double pace = largest(plan, &Scales::event_rate);
  const double pull = largest(plan, &Scales::tension);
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
              {std::log10(std::min(e.epsilon, 1.0)) - (traits.damped ? 8 : 0),
               std::log10(std::max(8 * pace, 4.0))}};
    case MapKind::lyapunov:
      // Over a short time, the tangent's first turn to the fastest direction counts as growth.
      return {fmt::format("Lyapunov exponent over {:g} s", e.t_max),
              "exponent (1/s)",
              "inferno",
              {traits.damped ? -0.2 * pace : 0, 0.6 * pace + std::min(4 / e.t_max, 2 * pace)}};
    case MapKind::energy_error:
      return {fmt::format("Energy error after {:g} s", e.t_max),
              "relative error",
              "cividis",
              {e.precision == Precision::f32 ? 1e-8 : 1e-12, drift_threshold},
              true};
    case MapKind::tension:
      return {fmt::format("Least tension in {} over {:g} s", traits.links, e.t_max),
              "tension (N); below 0 a string goes slack",
              "frostfire",
              {-8 * pull, pull}};
    case MapKind::outcome:
      return {.title = fmt::format("Which {} comes first",
                                   traits_of(labelled_map(*plan.recipe.schema())).name),
              .palette = "prism",
              .range = {0.5, static_cast<double>(traits.outcomes.size()) + 0.5}};
    case MapKind::basin:
      return {.title = "Basins of attraction",
              .palette = "prism",
              .range = {0.5, std::max(static_cast<double>(label_names(plan).size()), 1.0) + 0.5}};
    case MapKind::sali:
      return {fmt::format("SALI after {:g} s", e.t_max), "log₁₀ SALI", "viridis", {-12, 0}};
    case MapKind::megno:
      return {fmt::format("Mean MEGNO over {:g} s", e.t_max), "mean MEGNO", "inferno", {0, 8}};
    case MapKind::value:
    case MapKind::state:
      return {fmt::format("The state after {:g} s", e.t_max), "value", "frostfire", {-4, 4}};
    case MapKind::flip:
    case MapKind::event: break;
  }
  const EventWords& words = e.map == MapKind::flip ? traits.flip : traits.event;
  return {words.title, words.legend, "ember", times_from(1 / pace, plan), true};
}

AxisLabel axis_label(const Recipe& recipe, std::string_view name, const PlaneAxis& axis) {
  return {.title = std::string(recipe.on_axis(name).quantity.title),
          .center = axis.center.hi,
          .width = axis.width.hi,
          .angle = axis.angle && !axis.logarithmic,
          .logarithmic = axis.logarithmic,
          .center_rest = axis.center.lo};
}

}  // namespace

ColorMap resolve_colors(MapPlan& plan) {
  Recipe& recipe = plan.recipe;
  const MapStyle look = style_of(plan);
  const Palette& palette = find_palette(recipe.resolve("palette", look.palette));
  if (palette.decades > 0 && !holds_times(plan.experiment.map)) {
    throw InvalidSetting("palette", palette.name,
                         fmt::format("colours times, and the {} map holds none; try {}",
                                     recipe.text("map"), look.palette));
  }
  const std::string automatic = fmt::format("{:.3g}:{:.6g}", look.range.lo, look.range.hi);
  const std::string range = recipe.resolve("color-range", automatic);
  const SystemTraits traits = plan.system->traits();
  if (traits_of(plan.experiment.map).has_labels) {
    return {palette, ColorScale::of_labels(static_cast<int>(traits.outcomes.size()))};
  }
  const auto [lo, hi] = parse_range(range);
  if (look.logarithmic && lo <= 0) {
    throw InvalidSetting("color-range", range,
                         "must be above zero on this map's log scale; try " + automatic);
  }

  return {palette,
          {.lo = lo, .hi = hi, .logarithmic = look.logarithmic, .time_unit = traits.time_unit}};
}

MapPlan resolved_plan(Recipe recipe) {
  MapPlan plan = make_plan(std::move(recipe));
  resolve_colors(plan);
  return plan;
}

MapPlan recolored(MapPlan plan, const Recipe& changes) {
  Recipe overrides = changes.blank();
  for (const Setting& setting : changes.settings()) {
    if (setting.decides == Setting::Decides::picture && changes.has(setting.name)) {
      overrides.set(setting.name, changes.text(setting.name));
    }
  }
  const Size pixels = (changes.has("size") ? changes : plan.recipe).size("size");
  const int samples = plan.width() / pixels.width;
  if (Size{samples * pixels.width, samples * pixels.height} == Size{plan.width(), plan.height()} &&
      samples <= changes.setting("samples").limits.most) {
    overrides.set("size", fmt::format("{}x{}", pixels.width, pixels.height));
    overrides.set("samples", std::to_string(samples));
  }

  const Recipe stored = plan.recipe;
  plan.recipe.override_with(overrides);
  for (const Setting& setting : stored.settings()) {
    const auto value = stored.resolved(setting.name);
    if (value && !overrides.has(setting.name)) plan.recipe.record_resolved(setting.name, *value);
  }
  return plan;
}

std::string caption_of(const Plan& plan, const Start& start, std::span<const std::int32_t> axes) {
  const Experiment& experiment = plan.experiment;
  return fmt::format("{} · {}, {}, dt = {:g} s", plan.system->caption(start, axes),
                     name_of(experiment.integrator), name_of(experiment.precision), experiment.dt);
}

std::string caption_of(const MapPlan& plan) {
  const std::array axes{plan.plane.x.quantity, plan.plane.y.quantity};
  return caption_of(plan, plan.plane.fixed, axes) + (plan.ladder.refines ? ", refined" : "");
}

Annotation annotation_of(const MapPlan& plan, const ColorMap& colors, const Tally& tally) {
  const MapStyle look = style_of(plan);
  Annotation annotation{.title = look.title,
                        .subtitle = caption_of(plan),
                        .x = axis_label(plan.recipe, "x", plan.plane.x),
                        .y = axis_label(plan.recipe, "y", plan.plane.y),
                        .colors = colors,
                        .color_title = look.legend};
  double value = 0;
  for (const std::string& name : label_names(plan)) {
    ++value;
    if (!name.empty()) annotation.key.push_back({Status::value, name, value});
  }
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
    annotation.dimmed_label = "not confirmed" + plan.ladder.within();
  }
  return annotation;
}

}  // namespace chaosmap
