#include "features/animate/script.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <memory>
#include <utility>

#include "base/errors.h"
#include "features/animate/follower.h"
#include "numbers/elementary-inl.h"
#include "output/style.h"
#include "plan/plan.h"
#include "plan/reframe.h"
#include "plan/view.h"
#include "recipe/decimal.h"

namespace chaosmap {
namespace {

using physics::F64x2;

/// A zoom runs a pilot at each doubling. A sweep has no such measure, so it is cut into equal
/// parts.
constexpr int sweep_intervals = 12;

/// The recipe with colours that are no longer `auto`, and that span what each of `maps` would have.
/// Fitted ones keep their range, and get only a palette.
/// A map of basins keeps the attractors of the first, so that each has one colour throughout.
Recipe with_colors_of(const Recipe& recipe, std::initializer_list<Recipe> maps) {
  if (recipe.map() == MapKind::basin) {
    return recipe.with("attractors", make_plan(*maps.begin()).recipe.resolve("attractors", ""));
  }
  Range hull{HUGE_VAL, -HUGE_VAL};
  std::string palette;
  for (const Recipe& map : maps) {
    MapPlan plan = map.is_auto("t-max") ? make_plan(map) : draft_plan(map);
    const ColorMap colors = resolve_colors(plan);
    if (colors.scale().labels > 0 || colors.shading().pair) return recipe;
    // With the signed palette, the whole range has both signs.
    if (palette != signed_palette) palette = colors.palette().name;
    if (is_fitted(recipe)) continue;
    const auto [lo, hi] = parse_range(plan.recipe.resolve("color-range", ""));
    hull = {std::min(hull.lo, lo), std::max(hull.hi, hi)};
  }
  Recipe colored = recipe.is_auto("palette") ? recipe.with("palette", palette) : recipe;
  if (is_fitted(recipe)) return colored;
  return colored.with("color-range", fmt::format("{}:{}", hull.lo, hull.hi));
}

/// The course with any fitted colours and automatic t-max following it smoothly.
Follower::Course followed(const Follower::Course& course, int intervals) {
  const Recipe opening = course(0);
  if (!measures_levels(opening) && !opening.is_auto("t-max")) return course;
  const MapPlan from = resolved_plan(opening);
  const MapPlan to = resolved_plan(course(1));
  const auto follower = std::make_shared<Follower>(from, to, course, intervals);
  return [=](double share) {
    if (share == 0) return from.recipe;
    return share == 1 ? to.recipe : follower->settled(course(share), share);
  };
}

/// A number for each frame, in equal steps or equal ratios. The ends are as they were typed.
struct Ramp {
  std::string from, to;
  bool logarithmic;
  int frames;

  std::string at(int frame) const {
    if (frame == 0) return from;
    if (frame == frames - 1) return to;
    const auto place = [&](const std::string& text) {
      const F64x2 value(parse_wide(text));
      return logarithmic ? physics::logarithm(value) : value;
    };
    const F64x2 step = (place(to) - place(from)) / F64x2(frames - 1);
    F64x2 value = fma(F64x2(frame), step, place(from));
    double gap = std::abs(step.hi);
    if (logarithmic) {
      value = physics::exponential(value);
      gap = -std::expm1(-gap) * value.hi;
    }
    // Short enough to read in a caption, yet so near the exact value that the motion stays even.
    return Decimal(wide_of(value)).roundest(gap / 200).text();
  }
};

bool is_logarithmic(const FilmOptions& options, std::string_view otherwise) {
  return checked({.name = "scale",
                  .kind = Setting::Kind::choice,
                  .default_text = otherwise,
                  .choices = {{"linear"}, {"log", {"logarithmic"}}}},
                 options.scale) == "log";
}

/// Checks an option that gives a value to `setting`, and blames the option.
std::string value_for(const Setting& setting, std::string_view option, const std::string& text) {
  Setting renamed = setting;
  const std::string name = fmt::format("{} {}", option, setting.plain_name());
  renamed.name = name;
  renamed.allows_auto = false;
  renamed.reads_as_formula = nullptr;
  return canonical_value(renamed, text);
}

/// Where the target is on an axis, in the terms of the axis's centre.
Wide place_on(const PlaneAxis& axis, const Wide& target, const std::string& typed) {
  if (!axis.logarithmic || target.hi > 1e-30) {
    const F64x2 place = axis.logarithmic ? physics::logarithm(F64x2(target)) : F64x2(target);
    const double offset = (place - F64x2(axis.center)).hi / axis.width.hi;
    if (std::abs(offset) <= 0.5 + 1e-9) return wide_of(place);
  }
  throw InvalidSetting("to", typed,
                       "lies outside the window; move that with center and span, or the ranges");
}

WidePoint target_of(const MapPlan& opening, const FilmOptions& options) {
  const Plane& plane = opening.plane;
  if (options.to) {
    const std::string text =
        checked({.name = "to", .kind = Setting::Kind::point, .on_an_axis = true}, options.to);
    check_units_of_point(opening.recipe, "to", text);
    const auto [x, y] = parse_wide_point(text);
    return {place_on(plane.x, x, *options.to), place_on(plane.y, y, *options.to)};
  }
  const Recipe& recipe = opening.recipe;
  if (!recipe.has("center") && !recipe.has("x-range") && !recipe.has("y-range")) {
    throw BadInput("a zoom needs a point to close in on; try --to 2.2,-1.1");
  }
  return {plane.x.center, plane.y.center};
}

PlaneAxis scaled_about(const Wide& fixed, double scale, PlaneAxis axis) {
  axis.center = wide_of(fma(F64x2(axis.center) - F64x2(fixed), F64x2(scale), F64x2(fixed)));
  axis.width = wide_of(F64x2(axis.width) * F64x2(scale));
  return axis;
}

const Setting& setting_to_vary(const Recipe& recipe, const std::string& name) {
  const Setting& setting = recipe.schema()->find_own_first(name);
  if (!can_be_swept(setting)) {
    throw InvalidSetting("vary", name, "does not run smoothly; try one such as m2, g or alpha");
  }
  if (recipe.map() == MapKind::basin && setting.quantity.role == Quantity::Role::parameter) {
    throw InvalidSetting("vary", name,
                         "is a parameter, with which the attractors would come and go; a film of "
                         "basins can zoom, fill in with time, or vary the start");
  }
  for (const std::string_view axis : {"x", "y"}) {
    const Setting& quantity = recipe.on_axis(axis);
    if (quantity.name != setting.name && !are_alternatives(quantity, setting)) continue;
    throw InvalidSetting("vary", name,
                         fmt::format("already varies along the {0} axis; put another quantity "
                                     "there with --{0}",
                                     axis));
  }
  return setting;
}

}  // namespace

void hide_events_after(double t_max, ConstValues values, std::span<Status> status) {
  const std::size_t channels = values.size() / status.size();
  for (std::size_t i = 0; i < status.size(); ++i) {
    const double time = values[(i + 1) * channels - 1];
    if (status[i] == Status::value && time > t_max) status[i] = Status::not_yet;
  }
}

Script zoom_script(const Recipe& recipe, const FilmOptions& options) {
  const std::vector<Position> positions =
      timeline_of(std::array{1.0}, options, {false, "0", parse_number(usual::frames)});
  const int frames = static_cast<int>(positions.size());
  const std::string typed = checked(
      {.name = "factor", .default_text = usual::factor, .limits = {1e-40, 1e40}}, options.factor);
  const double factor = parse_number(typed);
  const MapPlan opening = draft_plan(recipe);
  const auto zoomed = [plane = opening.plane, target = target_of(opening, options)](
                          const Recipe& wide, double times) {
    if (times == 1) return wide;
    return with_axes(wide, scaled_about(target.x, 1 / times, plane.x),
                     scaled_about(target.y, 1 / times, plane.y));
  };
  try {
    draft_plan(zoomed(recipe, factor));
  } catch (const BadInput& error) {
    throw InvalidSetting("factor", typed, fmt::format("in the last frame, {}", error.what()));
  }

  const Recipe steady = with_colors_of(recipe, {recipe, zoomed(recipe, factor)});
  const int doublings = static_cast<int>(std::ceil(std::abs(std::log2(factor))));
  const auto course =
      followed([=](double share) { return zoomed(steady, std::pow(factor, share)); },
               std::clamp(doublings, 1, frames - 1));
  return {.frames = frames,
          .recipe_of = [=](int frame) { return course(positions.at(frame).share); },
          .summary = fmt::format("zoom by {:g}", factor),
          // An end frame is computed by itself only if the zoom holds there. In motion its finer
          // grain would flash beside frames that are cut from keyframes.
          .positions = positions.at(1).share == 0 ? positions : std::vector<Position>(),
          .colors_move = measures_levels(recipe),
          .shares = is_on("share", options.share, false),
          .given_range = recipe.text("color-range")};
}

bool can_be_swept(const Setting& setting) { return setting.kind == Setting::Kind::number; }

Script sweep_script(const Recipe& recipe, const FilmOptions& options) {
  if (!options.vary || !options.to) {
    throw BadInput("a sweep needs a setting and where to take it; try --vary m2 --to 5");
  }
  const Setting& setting = setting_to_vary(recipe, *options.vary);
  const std::string_view name = setting.name;
  if (!options.from && (!recipe.applies(name) || recipe.is_auto(name) || recipe.is_formula(name))) {
    throw InvalidSetting("vary", *options.vary, "has no value to start from; give --from");
  }
  const Ramp ramp{.from = value_for(setting, "from", options.from.value_or(recipe.text(name))),
                  .to = value_for(setting, "to", *options.to),
                  .logarithmic = is_logarithmic(options, "linear"),
                  .frames = frames_of(options)};
  if (parse_wide(ramp.from) == parse_wide(ramp.to)) {
    throw InvalidSetting("to", ramp.to, "is where the sweep starts; change it, or give --from");
  }
  if (ramp.logarithmic && std::min(parse_number(ramp.from), parse_number(ramp.to)) < 1e-100) {
    throw InvalidSetting(
        "scale", "log",
        fmt::format("needs both ends above zero, not {} and {}", ramp.from, ramp.to));
  }

  const Recipe steady =
      with_colors_of(recipe, {recipe.with(name, ramp.from), recipe.with(name, ramp.to)});
  const double last = ramp.frames - 1;
  const auto course = followed(
      [=](double share) {
        return steady.with(name, ramp.at(static_cast<int>(std::lround(share * last))));
      },
      std::min(sweep_intervals, ramp.frames - 1));
  Script script{
      .frames = ramp.frames,
      .recipe_of = [=](int frame) { return course(frame / last); },
      .summary = fmt::format("sweep of {} from {} to {}", setting.plain_name(), ramp.from, ramp.to),
      .swept = name,
      .colors_move = measures_levels(recipe),
      .given_range = recipe.text("color-range")};
  if (recipe.ignores(name)) {
    script.warnings.push_back(fmt::format("this map ignores {}, so nothing will move", name));
  }
  return script;
}

Script time_script(const Recipe& recipe, const FilmOptions& options) {
  MapPlan whole = make_plan(recipe);
  if (!traits_of(whole.experiment.map).times_an_event) {
    throw InvalidSetting("map", recipe.text("map"),
                         "holds no times to fill in at, as flip and divergence do; to compute it "
                         "for each time, use animate sweep --vary t-max");
  }
  const double t_max = whole.experiment.t_max;
  const int frames = frames_of(options);
  const bool logarithmic = is_logarithmic(options, "log");
  const ColorMap colors = resolve_colors(whole);
  const std::optional<ColorScale>& shades = colors.shading().times;
  const double lowest = shades && shades->lo > 0 ? shades->lo : colors.scale().lo;
  // A fitted range begins with the first events, however late they are.
  const double by_ratios = is_fitted(recipe) && lowest > 0 && lowest < 0.99 * t_max
                               ? lowest
                               : std::min(lowest, t_max / 10);
  const double soonest = logarithmic ? by_ratios : t_max / frames;
  const Ramp ramp{.from = value_for(recipe.setting("t-max"), "from",
                                    options.from.value_or(fmt::format("{:.4g}", soonest))),
                  .to = whole.recipe.resolve("t-max", ""),
                  .logarithmic = logarithmic,
                  .frames = frames};
  if (parse_number(ramp.from) >= t_max) {
    throw InvalidSetting("from", ramp.from, fmt::format("must be before t-max, {:g} s", t_max));
  }

  Recipe steady = with_colors_of(recipe, {recipe});
  if (measures_levels(recipe)) {
    // An event keeps its colour once it has happened, so all frames have the last one's levels.
    if (const auto levels = whole.recipe.resolved("color-levels")) {
      steady = steady.with("color-levels", *levels);
    }
  }
  for (const std::string_view name : {"dt", "precision"}) {
    steady = steady.with(name, whole.recipe.resolve(name, ""));
  }
  return {.frames = frames,
          .recipe_of = [=](int frame) { return steady.with("t-max", ramp.at(frame)); },
          .summary = fmt::format("{} map filling in from {} to {:g} s", recipe.text("map"),
                                 ramp.from, t_max),
          .given_range = recipe.text("color-range")};
}

}  // namespace chaosmap
