#include "output/colors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "base/errors.h"
#include "compute/tile.h"
#include "output/fit.h"
#include "output/map_style.h"
#include "recipe/number.h"
#include "recipe/values.h"

namespace chaosmap {
namespace {

std::string usual_range_text(const MapStyle& style) {
  return fmt::format("{:.3g}:{:.6g}", style.range.lo, style.range.hi);
}

std::string piloted_range_text(const MapPlan& plan, const MapStyle& style) {
  const std::optional<Range> range = rough_ranges(plan).front();
  if (!range) return usual_range_text(style);
  const auto [lo, hi] = *range;
  if (plan.experiment.map == MapKind::megno)
    return round_range_text({0, std::max(hi, style.range.hi)});
  // An exponent's sign matters most, so the range has both. The other sign gets a tenth as much.
  if (plan.experiment.map == MapKind::lyapunov) {
    return round_range_text({std::min(lo, -hi / 10), std::max(hi, -lo / 10)});
  }
  return round_range_text(*range);
}

/// The range as it was given, or as `auto` has it. A `fit` that found nothing gets the usual one.
std::string unfitted_range_text(MapPlan& plan, const MapStyle& style) {
  Recipe& recipe = plan.recipe;
  if (recipe.text("color-range") == "fit") return usual_range_text(style);
  const bool needs_pilot =
      style.is_piloted && recipe.is_auto("color-range") && !recipe.resolved("color-range");
  return recipe.resolve("color-range",
                        needs_pilot ? piloted_range_text(plan, style) : usual_range_text(style));
}

/// The recipe's levels, each once: a flat part of a map needs one colour, however large it is.
std::vector<double> distinct_levels(MapPlan& plan, bool positive) {
  const bool has_labels = traits_of(plan.experiment.map).has_labels;
  std::vector<double> levels = resolve_levels(plan, has_labels ? time_channel : 0);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  if (positive) std::erase_if(levels, [](double level) { return level <= 0; });
  return levels;
}

ColorScale scale_of(MapPlan& plan, const MapStyle& style) {
  const Recipe& recipe = plan.recipe;
  const std::string kind = recipe.text("color-scale");
  // The times of a map of labels have no usual range, so `auto` fits them and evens them out.
  const bool fits_times =
      traits_of(plan.experiment.map).has_labels && recipe.is_auto("color-range");
  const bool equalizes = kind == "equalize" || (fits_times && kind == "auto");
  ColorScale scale{.logarithmic = kind == "log" || (kind != "linear" && style.logarithmic),
                   .time_unit = plan.system->traits().time_unit,
                   .cycles = kind == "cycle" ? recipe.number("color-cycles") : 0};
  std::vector<double> levels;
  if (is_fitted(recipe)) levels = distinct_levels(plan, scale.logarithmic);

  const bool fits = fits_times || recipe.text("color-range") == "fit" ||
                    (equalizes && recipe.is_auto("color-range"));
  if (fits && levels.size() > 1) {
    scale.lo = levels.front();
    scale.hi = levels.back();
  } else {
    const std::string range = unfitted_range_text(plan, style);
    const auto [lo, hi] = parse_range(range);
    if (scale.logarithmic && lo <= 0) {
      if (style.logarithmic) {
        throw InvalidSetting(
            "color-range", range,
            "must be above zero on this map's log scale; try " + usual_range_text(style));
      }
      throw InvalidSetting("color-scale", kind,
                           fmt::format("needs a range above zero, and this one is {}; give "
                                       "--color-range LO:HI, or fit if some values are positive",
                                       range));
    }
    scale.lo = lo;
    scale.hi = hi;
  }

  std::erase_if(levels, [&](double level) { return level <= scale.lo || level >= scale.hi; });
  if (equalizes && !levels.empty()) {
    levels.insert(levels.begin(), scale.lo);
    levels.push_back(scale.hi);
    scale.levels = std::move(levels);
  }
  return scale;
}

/// Whether the levels are one time but for the error in finding it, as when an event waits for t.
bool are_one_time(const std::vector<double>& levels) {
  return !levels.empty() && levels.back() - levels.front() <= 1e-6 * levels.back();
}

/// The scale of the times that shade a map of labels.
ColorScale scale_of_times(MapPlan& plan) {
  const Recipe& recipe = plan.recipe;
  if (recipe.is_auto("color-range") || recipe.text("color-range") == "fit") {
    const std::vector<double> levels = resolve_levels(plan, time_channel);
    // A single time goes a quarter of the way along the scale, where shading changes colours least.
    const double width = plan.experiment.t_max;
    if (are_one_time(levels)) return {.lo = levels[0] - width / 4, .hi = levels[0] + 3 * width / 4};
  }
  return scale_of(plan, style_of_times(plan));
}

/// The channels that the setting `show` names.
std::array<int, 2> shown_channels(const MapPlan& plan) {
  if (!plan.recipe.has("show")) return {0, 1};
  const std::string text = plan.recipe.text("show");
  const std::vector<std::string> names = channel_names(plan);
  std::vector<int> channels;
  for (const std::string_view name : items_of(text)) {
    channels.push_back(static_cast<int>(std::ranges::find(names, name) - names.begin()));
  }
  if (channels.size() != 2 || channels[0] == channels[1] ||
      std::ranges::max(channels) == std::ssize(names)) {
    throw InvalidSetting(
        "show", text,
        fmt::format("must be two of {}, with a comma between them", fmt::join(names, ", ")));
  }
  return {channels[0], channels[1]};
}

bool is_angle(const MapPlan& plan, int channel) {
  return plan.recipe.schema()->quantity(channel).is_angle();
}

/// Each covers the starts as well as where they end, so that it suits a whole film.
std::string state_ranges_text(const MapPlan& plan) {
  std::vector<std::string> texts;
  for (const std::optional<Range>& found : rough_ranges(plan)) {
    const int channel = static_cast<int>(texts.size());
    Range range = found.value_or(Range{-1, 1});
    for (const PlaneAxis& axis : {plan.plane.x, plan.plane.y}) {
      if (axis.quantity != channel || axis.logarithmic) continue;
      range = {std::min(range.lo, axis.center.hi - axis.width.hi / 2),
               std::max(range.hi, axis.center.hi + axis.width.hi / 2)};
    }
    texts.push_back(is_angle(plan, channel) ? "-pi:pi" : round_range_text(range));
  }
  return fmt::to_string(fmt::join(texts, ", "));
}

std::array<Shading::Coordinate, 2> shown_pair(MapPlan& plan) {
  Recipe& recipe = plan.recipe;
  const auto [first, second] = shown_channels(plan);
  const bool is_open = recipe.is_auto("state-range") && !recipe.resolved("state-range");
  if (is_open && is_angle(plan, first) && is_angle(plan, second)) {
    constexpr Range turn{-std::numbers::pi, std::numbers::pi};
    return {{{first, turn}, {second, turn}}};
  }
  const std::string text = recipe.resolve("state-range", is_open ? state_ranges_text(plan) : "");
  std::vector<Range> ranges;
  try {
    for (const std::string_view item : items_of(text)) ranges.push_back(parse_range(item));
  } catch (const BadValue& error) {
    throw InvalidSetting("state-range", text, error.what());
  }
  if (std::ssize(ranges) <= std::max(first, second)) {
    throw InvalidSetting(
        "state-range", text,
        fmt::format("needs a range for each of {}, as far as the two that are shown",
                    fmt::join(channel_names(plan), ", ")));
  }
  return {{{first, ranges[first]}, {second, ranges[second]}}};
}

void check_palette(const MapPlan& plan, const Palette& palette, const MapStyle& style) {
  const std::string map = plan.recipe.text("map");
  if (palette.decades > 0 && !holds_times(plan.experiment.map)) {
    throw InvalidSetting(
        "palette", palette.name,
        fmt::format("colours times, and the {} map holds none; try {}", map, style.palette));
  }
  if (palette.of_pair && plan.experiment.map != MapKind::state) {
    throw InvalidSetting(
        "palette", palette.name,
        fmt::format("colours two numbers at once, and the {} map holds one; try {}, or --map state",
                    map, style.palette));
  }
}

}  // namespace

ColorMap resolve_colors(MapPlan& plan) {
  Recipe& recipe = plan.recipe;
  const MapStyle style = style_of(plan);
  Shading shading{.relief = recipe.number("relief")};
  const std::string usual = recipe.is_auto("palette")
                                ? recipe.resolved("palette").value_or(style.palette)
                                : recipe.text("palette");
  Palette palette = palette_of(recipe, usual);
  check_palette(plan, palette, style);

  ColorScale scale;
  if (palette.of_pair) {
    const auto [lo, hi] = shading.pair.emplace(shown_pair(plan)).front().range;
    scale = {.lo = lo, .hi = hi};
  } else if (traits_of(plan.experiment.map).has_labels) {
    scale = ColorScale::of_labels(std::max(static_cast<int>(label_names(plan).size()), 1));
    if (recipe.flag("shade")) {
      shading.times = scale_of_times(plan);
      // The latest times are the darkest, and white would speckle them.
      if (to_rgb(palette.not_yet) == rgb(0xffffff) && !recipe.has("color-not-yet"))
        palette.not_yet = rgb(0x15161c);
    }
  } else {
    scale = scale_of(plan, style);
  }
  const bool marks_zero =
      style.is_piloted && !style.landmark && !shading.pair && scale.lo < 0 && scale.hi > 0;
  const std::string chosen = recipe.resolve("palette", marks_zero ? signed_palette : usual);
  if (chosen != usual) palette = palette_of(recipe, chosen);
  return {palette, scale, shading};
}

bool is_fitted(const Recipe& recipe) { return !recipe.ignores("color-levels"); }

std::vector<std::string> color_warnings(const Recipe& recipe) {
  const std::string name = recipe.resolved("palette").value_or(recipe.text("palette"));
  const Palette palette = name == "auto" ? Palette() : palette_of(recipe, name);
  std::vector<std::string> warnings;
  const auto ignored = [&](std::initializer_list<std::string_view> settings, std::string_view why) {
    for (const std::string_view setting : settings) {
      const bool is_usual = recipe.text(setting) == recipe.setting(setting).default_text;
      if (is_usual || recipe.is_implied(setting)) continue;
      warnings.push_back(fmt::format("{} is ignored: {}", setting, why));
    }
  };
  if (recipe.ignores("shade")) {
    ignored({"shade"}, "it darkens the labels of --map outcome or --map basin");
  } else if (!recipe.flag("shade")) {
    ignored({"color-range", "color-scale", "relief"},
            "on a map of labels it goes by the time that each took; add --shade");
  }
  if (palette.decades > 0) {
    ignored({"color-range", "color-scale"},
            fmt::format("the palette {} has fixed bands of time; try --palette ember", name));
  } else if (palette.of_pair) {
    ignored({"color-range", "color-scale"},
            "this palette shows two numbers, whose ranges are --state-range; for the first "
            "coordinate alone, try --palette viridis");
  } else if (name != "auto") {
    ignored({"show", "state-range"},
            "it is for the state map in the palette torus, or in a picture");
  }
  if (!is_fitted(recipe)) {
    ignored({"color-levels"}, "it is for --color-range fit and --color-scale equalize");
  }
  if (recipe.ignores("color-cycles")) ignored({"color-cycles"}, "add --color-scale cycle");
  if (is_fitted(recipe) && recipe.resolved("color-levels") == "none") {
    warnings.emplace_back(
        "the colours have nothing to fit, as hardly any start has a value; a later t-max may give "
        "them one");
  }
  const std::string levels = recipe.resolved("color-levels").value_or("none");
  if (!recipe.ignores("shade") && is_fitted(recipe) && are_one_time(parse_levels(levels))) {
    warnings.emplace_back(
        "shade has nothing to show, as nearly every start takes the same time; with friction, try "
        "--map basin");
  }
  return warnings;
}

}  // namespace chaosmap
