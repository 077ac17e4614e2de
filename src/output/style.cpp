#include "output/style.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "graphics/look.h"
#include "graphics/pyramid_page.h"
#include "numbers/elementary-inl.h"
#include "output/extension.h"
#include "output/map_style.h"
#include "recipe/number.h"

namespace chaosmap {
namespace {

AxisLabel axis_label(const Recipe& recipe, std::string_view title, const PlaneAxis& axis) {
  AxisLabel label{.title = std::string(title),
                  .center = axis.center.hi,
                  .width = axis.width.hi,
                  .angle = axis.angle && !axis.logarithmic,
                  .logarithmic = axis.logarithmic,
                  .center_rest = axis.center.lo};
  if (!axis.angle || !recipe.flag("degrees")) return label;

  using physics::F64x2;
  const F64x2 degree(parse_wide("1deg"));
  const F64x2 center = axis.logarithmic ? F64x2(axis.center) - physics::logarithm(degree)
                                        : F64x2(axis.center) / degree;
  label.title = title_in_degrees(label.title);
  label.center = center.hi;
  label.center_rest = center.lo;
  if (!axis.logarithmic) label.width /= degree.hi;
  label.degrees = true;
  return label;
}

/// The state's numbers are not always the usual settings: one may be an alternative to those.
Quantity state_quantity(const MapPlan& plan, int channel) {
  const std::span<const Setting> rows = plan.recipe.schema()->quantities();
  const auto named = std::ranges::find(rows, channel_names(plan).at(channel), &Setting::plain_name);
  return (named != rows.end() ? *named : plan.recipe.schema()->quantity(channel)).quantity;
}

/// Describes the two numbers that the state map's colours show.
void label_pair(const MapPlan& plan, const std::array<Shading::Coordinate, 2>& pair,
                Annotation& annotation) {
  std::array<AxisLabel, 2>& axes = annotation.pair.emplace();
  std::array<std::string, 2> symbols;
  for (std::size_t i = 0; i < pair.size(); ++i) {
    const auto [channel, range] = pair.at(i);
    const Quantity quantity = state_quantity(plan, channel);
    PlaneAxis axis{};
    axis.center = {std::midpoint(range.lo, range.hi)};
    axis.width = {range.hi - range.lo};
    axis.angle = quantity.role == Quantity::Role::angle;
    axes.at(i) = axis_label(plan.recipe, quantity.title, axis);
    symbols.at(i) = quantity.symbol;
  }
  if (plan.recipe.has("title")) return;
  annotation.title =
      fmt::format("{} and {} after {:g} s", symbols[0], symbols[1], plan.experiment.t_max);
}

}  // namespace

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
  const Look asked = look_of(plan.recipe);
  Annotation annotation{
      .title = asked.title.value_or(look.title),
      .subtitle = caption_of(plan),
      .x = axis_label(plan.recipe, plan.recipe.on_axis("x").quantity.title, plan.plane.x),
      .y = axis_label(plan.recipe, plan.recipe.on_axis("y").quantity.title, plan.plane.y),
      .colors = colors,
      .color_title = look.legend,
      .landmark = look.landmark,
      .tone = asked.tone.value_or(Tone::dark)};
  if (const auto& pair = colors.shading().pair) label_pair(plan, *pair, annotation);
  if (colors.shading().times) annotation.color_title = style_of_times(plan).legend;
  double value = 0;
  for (const std::string& name : label_names(plan)) {
    ++value;
    // An attractor has no name but its number.
    const std::string number =
        plan.experiment.map == MapKind::basin ? fmt::format("{}: ", value) : "";
    if (!name.empty()) annotation.key.push_back({Status::value, number + name, value});
  }
  const auto add_key = [&](std::int64_t count, Status status, std::string_view label) {
    if (count > 0) annotation.key.push_back({status, std::string(label)});
  };
  add_key(tally.not_yet, Status::not_yet,
          fmt::format("not {}by {:g} s", plan.experiment.map == MapKind::basin ? "settled " : "",
                      plan.experiment.t_max));
  add_key(tally.never, Status::never, "never: too little energy");
  add_key(tally.failed, Status::failed, "integration failed");
  add_key(tally.forbidden, Status::forbidden, "forbidden at this energy");
  return annotation;
}

Annotation full_annotation_of(const MapPlan& plan, const ColorMap& colors,
                              const Contents& contents) {
  Annotation annotation = annotation_of(plan, colors, contents.outcomes);
  if (contents.not_computed > 0) annotation.key.push_back({Status::not_computed, "not computed"});
  if (contents.unconfirmed > 0) {
    annotation.dimmed_label = "not confirmed" + plan.ladder.within();
  }
  return annotation;
}

bool has_margins(const Recipe& recipe, const std::optional<std::filesystem::path>& picture) {
  return recipe.flag("annotate") || (picture && extension_of(*picture) == ".svg");
}

std::optional<Annotation> margins_of(const MapPlan& plan, const ColorMap& colors,
                                     const Contents& contents) {
  if (!has_margins(plan.recipe)) return std::nullopt;
  return full_annotation_of(plan, colors, contents);
}

std::vector<std::string> picture_warnings(const Recipe& recipe,
                                          const std::optional<std::filesystem::path>& picture) {
  std::vector<std::string> warnings = color_warnings(recipe);
  const auto is_idle = [&](const Setting& setting) {
    return is_of_look(setting) && recipe.text(setting.name) != setting.default_text;
  };
  const auto idle = std::ranges::find_if(recipe.settings(), is_idle);
  if (idle != recipe.settings().end() && !has_margins(recipe, picture)) {
    warnings.push_back(
        fmt::format("{} shows only in a picture's margins; add --annotate", idle->name));
  }
  if (recipe.flag("dither") && recipe.text("bits") == "16") {
    warnings.emplace_back("dither is ignored: 16 bits have no steps to hide");
  }
  if (picture && extension_of(*picture) == ".dzi" && has_foreign_page(*picture)) {
    warnings.push_back(fmt::format(
        "{} is not chaosmap's, and is left as it is; move it to get a page that opens the pyramid",
        quote(page_path(*picture).string())));
  }
  return warnings;
}

}  // namespace chaosmap
