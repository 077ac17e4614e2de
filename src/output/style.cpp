#include "output/style.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "cpu/cpu_backend.h"
#include "graphics/look.h"
#include "numbers/elementary-inl.h"
#include "output/extension.h"
#include "plan/cost.h"
#include "plan/pilot.h"
#include "recipe/number.h"
#include "recipe/values.h"

namespace chaosmap {
namespace {

struct MapStyle {
  std::string title;
  std::string legend;  ///< Beside the colour bar.
  std::string palette;
  Range range;
  bool logarithmic = false;
  std::optional<double> landmark;
  /// The settings say little of the values, so `range` serves only if a pilot finds none.
  bool is_piloted = false;
};

/// So many labels have colours of their own in the palette prism.
constexpr std::size_t prism_labels = 8;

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

/// For a quantity at t-max. Its formula may be of any length.
MapStyle end_style(std::string_view symbol, std::string_view legend, const Experiment& experiment) {
  constexpr std::size_t longest_legend = 40;
  return {.title = fmt::format("{} after {:g} s", symbol, experiment.t_max),
          .legend = std::string(legend.size() > longest_legend ? "value" : legend),
          .palette = "viridis",
          .range = {-1, 1},
          .is_piloted = true};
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
      return {
          .title = e.transient > 0
                       ? fmt::format("Lyapunov exponent from {:g} to {:g} s", e.transient, e.t_max)
                       : fmt::format("Lyapunov exponent over {:g} s", e.t_max),
          .legend = "exponent (1/s)",
          .palette = "inferno",
          .range = {traits.damped ? -0.2 * pace : 0, 0.6 * pace + std::min(4 / e.t_max, 2 * pace)},
          .is_piloted = traits.damped};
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
    case MapKind::basin: {
      const std::size_t count = std::max<std::size_t>(label_names(plan).size(), 1);
      return {.title = "Basins of attraction",
              .palette = count > prism_labels ? "mosaic" : "prism",
              .range = {0.5, static_cast<double>(count) + 0.5}};
    }
    case MapKind::sali:
      return {.title = fmt::format("SALI after {:g} s", e.t_max),
              .legend = "log₁₀ SALI; chaotic below −8",
              .palette = "viridis",
              .range = {-12, 0},
              .landmark = -8};
    case MapKind::megno:
      return {.title = fmt::format("Mean MEGNO over {:g} s", e.t_max),
              .legend = "mean MEGNO; 2 is regular",
              .palette = "inferno",
              .range = {0, 8},
              .landmark = 2,
              .is_piloted = true};
    case MapKind::value: return end_style(plan.recipe.text("of"), plan.recipe.text("of"), e);
    case MapKind::state: {
      const Quantity& first = plan.recipe.schema()->quantity(0).quantity;
      return end_style(first.symbol, first.title, e);
    }
    case MapKind::flip:
    case MapKind::event: break;
  }
  const EventWords& words = e.map == MapKind::flip ? traits.flip : traits.event;
  return {words.title, words.legend, "ember", times_from(1 / pace, plan), true};
}

/// The first value of each of some starts that are spread over the window, in ascending order. They
/// are the same for any size of map and on any processor. A long run is cut short.
std::vector<double> pilot_values(const MapPlan& plan) {
  constexpr double most_work = 4e7;  // As `cost_of` counts it.
  constexpr double fewest_starts = 16;
  constexpr double most_starts = 256;
  Experiment experiment = plan.experiment;
  experiment.precision = std::max(experiment.precision, Precision::f64);
  const double affordable = most_work / cost_of(plan.system->kernels(), experiment);
  // Values that grow with time need the whole of it more than they need many starts.
  const double share_of_time = std::min(16 * affordable / fewest_starts, 1.0);
  experiment.t_max *= share_of_time;
  experiment.transient *= share_of_time;

  const Population population = population_of(plan.plane);
  StartTable table = population.table;
  const auto count = static_cast<std::int64_t>(std::clamp(affordable, fewest_starts, most_starts));
  while (table.count < count) table.add(population.member(table.count));
  std::vector<double> values(count * experiment.channels());
  std::vector<Status> status(count);
  Progress progress;
  // On the caller's thread, which may be one of many, or about to fork.
  CpuBackend(instruction_sets().front(), 1)
      .run({plan.system->kernels(), experiment, table.starts(), values, status}, progress);

  std::vector<double> firsts;
  for (std::size_t i = 0; i < values.size(); i += experiment.channels()) {
    if (std::abs(values[i]) < 1e100) firsts.push_back(values[i]);
  }
  std::ranges::sort(firsts);
  return firsts;
}

/// Widened to multiples of a power of ten that is under a fifth of its width, and written so.
std::string round_range_text(Range range) {
  const double size = std::max(std::abs(range.lo), std::abs(range.hi));
  if (range.hi - range.lo <= 1e-12 * size || size < 1e-100) {
    const double margin = size < 1e-100 ? 1 : size / 10;
    range = {range.lo - margin, range.hi + margin};
  }
  // The exponent is read from text, since libraries' logarithms differ in their last bits.
  const std::string fifth = fmt::format("{:e}", (range.hi - range.lo) / 5);
  const double unit = parse_number(fmt::format("1{}", fifth.substr(fifth.find('e'))));
  return fmt::format("{:.15g}:{:.15g}", std::floor(range.lo / unit) * unit + 0.0,
                     std::ceil(range.hi / unit) * unit + 0.0);  // Adding 0 turns -0 into 0.
}

std::string usual_range_text(const MapStyle& look) {
  return fmt::format("{:.3g}:{:.6g}", look.range.lo, look.range.hi);
}

/// It holds all but the highest and the lowest hundredth of the pilot's values.
std::string piloted_range_text(const MapPlan& plan, const MapStyle& look) {
  const std::vector<double> values = pilot_values(plan);
  if (values.empty()) return usual_range_text(look);
  const std::size_t outliers = values.size() / 100;
  const double lo = values[outliers];
  const double hi = values[values.size() - 1 - outliers];
  if (plan.experiment.map == MapKind::megno)
    return round_range_text({0, std::max(hi, look.range.hi)});
  // An exponent's sign matters most, so the range has both. The other sign gets a tenth as much.
  if (plan.experiment.map == MapKind::lyapunov) {
    return round_range_text({std::min(lo, -hi / 10), std::max(hi, -lo / 10)});
  }
  return round_range_text({lo, hi});
}

AxisLabel axis_label(const Recipe& recipe, std::string_view name, const PlaneAxis& axis) {
  AxisLabel label{.title = std::string(recipe.on_axis(name).quantity.title),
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

}  // namespace

ColorMap resolve_colors(MapPlan& plan) {
  Recipe& recipe = plan.recipe;
  const MapStyle look = style_of(plan);
  const bool needs_pilot =
      look.is_piloted && recipe.is_auto("color-range") && !recipe.resolved("color-range");
  const std::string range = recipe.resolve(
      "color-range", needs_pilot ? piloted_range_text(plan, look) : usual_range_text(look));
  const auto [lo, hi] = parse_range(range);

  const bool marks_zero = look.is_piloted && !look.landmark && lo < 0 && hi > 0;
  const Palette& palette =
      find_palette(recipe.resolve("palette", marks_zero ? signed_palette : look.palette));
  if (palette.decades > 0 && !holds_times(plan.experiment.map)) {
    throw InvalidSetting("palette", palette.name,
                         fmt::format("colours times, and the {} map holds none; try {}",
                                     recipe.text("map"), look.palette));
  }
  if (traits_of(plan.experiment.map).has_labels) {
    return {palette,
            ColorScale::of_labels(std::max(static_cast<int>(label_names(plan).size()), 1))};
  }
  if (look.logarithmic && lo <= 0) {
    throw InvalidSetting(
        "color-range", range,
        "must be above zero on this map's log scale; try " + usual_range_text(look));
  }
  const double time_unit = plan.system->traits().time_unit;
  return {palette, {.lo = lo, .hi = hi, .logarithmic = look.logarithmic, .time_unit = time_unit}};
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
  const Look asked = look_of(plan.recipe);
  Annotation annotation{.title = asked.title.value_or(look.title),
                        .subtitle = caption_of(plan),
                        .x = axis_label(plan.recipe, "x", plan.plane.x),
                        .y = axis_label(plan.recipe, "y", plan.plane.y),
                        .colors = colors,
                        .color_title = look.legend,
                        .landmark = look.landmark,
                        .tone = asked.tone.value_or(Tone::dark)};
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
  std::vector<std::string> warnings;
  const std::string palette = recipe.text("palette");
  if (palette != "auto" && find_palette(palette).decades > 0 && !recipe.is_auto("color-range")) {
    warnings.push_back(fmt::format(
        "color-range is ignored: the palette {} has fixed bands of time; try --palette ember",
        palette));
  }
  const auto is_idle = [&](const Setting& setting) {
    return is_of_look(setting) && recipe.text(setting.name) != setting.default_text;
  };
  const auto idle = std::ranges::find_if(recipe.settings(), is_idle);
  if (idle != recipe.settings().end() && !has_margins(recipe, picture)) {
    warnings.push_back(
        fmt::format("{} shows only in a picture's margins; add --annotate", idle->name));
  }
  return warnings;
}

}  // namespace chaosmap
