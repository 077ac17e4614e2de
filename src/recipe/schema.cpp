#include "recipe/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/errors.h"
#include "integrate/experiment.h"
#include "recipe/number.h"
#include "recipe/picture_settings.h"
#include "recipe/text.h"

namespace chaosmap {

Schema::Schema(SystemDeclaration system) : system_(std::move(system)) {
  std::ranges::copy_if(system_.settings, std::back_inserter(quantities_), &Setting::is_quantity);
  std::ranges::sort(quantities_, {}, [](const Setting& row) {
    return std::tuple(row.quantity.index, !row.instead_of.empty(), row.name);
  });
  for (const Setting& row : quantities_) {
    if (!row.instead_of.empty()) continue;
    const bool has_number = !row.default_text.empty() && !row.is_formula(row.default_text);
    default_start_.push_back(has_number ? parse_wide(row.default_text) : Wide{1});
  }

  // The system's rows of the group Map go after `map`, and its others before the group View.
  settings_ = common_settings();
  std::ranges::move(picture_settings(), std::back_inserter(settings_));
  for (const Setting& row : system_.settings) {
    const std::string_view next = row.group == "Map" ? "epsilon" : "x";
    settings_.insert(std::ranges::find(settings_, next, &Setting::name), row);
  }
  for (std::size_t i = 0; i < settings_.size(); ++i) places_[settings_[i].name] = i;
}

std::vector<Setting> Schema::common_settings() const {
  using Kind = Setting::Kind;
  using Decides = Setting::Decides;
  // An axis may be any quantity, so these limits cover them all. The plan checks the actual one's.
  constexpr Limits window{.least = -parameter_limits.most, .most = parameter_limits.most};
  constexpr Limits duration{.least = 1e-30, .most = 1e30};

  const Setting& first = quantity(0);
  const auto parameters_first = std::views::reverse(quantities_);
  const auto last_parameter =
      std::ranges::find(parameters_first, Quantity::Role::parameter,
                        [](const Setting& row) { return row.quantity.role; });
  std::vector<Choice> presets;
  std::vector<Choice> maps;
  std::vector<Choice> axes;
  std::vector<std::string_view> map_names;
  // NOLINTBEGIN(performance-inefficient-vector-operation)
  for (const Preset& preset : system_.presets) presets.push_back({preset.name});
  for (const MapKind map : system_.maps) maps.push_back({traits_of(map).name});
  for (const Choice& map : maps) map_names.push_back(map.name);
  for (const Setting& row : quantities_) axes.push_back({row.plain_name(), row.aliases});
  // NOLINTEND(performance-inefficient-vector-operation)

  // clang-format off
  return {
    {.name = "preset", .kind = Kind::choice, .choices = presets,
     .group = "Map", .help = "Start from a named set of settings", .placeholder = "NAME"},
    {.name = "map", .kind = Kind::choice, .default_text = maps.front().name, .choices = maps,
     .group = "Map",
     .help = fmt::format("What each pixel measures: {}", fmt::join(map_names, ", ")),
     .placeholder = "NAME"},
    {.name = "epsilon", .default_text = "1e-4", .limits = {.least = 1e-30, .most = coordinate_limits.most},
     .unit = first.unit,
     .group = "Map", .help = fmt::format("What a pendulum's twin adds to {}", first.plain_name()),
     .takes_any_unit = first.takes_any_unit,
     .if_zero = "for an infinitesimal offset, use --map lyapunov"},
    {.name = "threshold", .default_text = "1", .limits = {.least = 1e-30, .most = parameter_limits.most},
     .group = "Map", .help = "The distance at which twins have diverged"},
    {.name = "t-max", .default_text = "30", .limits = duration, .allows_auto = true, .unit = "s",
     .group = "Map", .help = "How long to follow each pendulum, which auto suits to a map's window",
     .if_negative = "to run a free pendulum backwards, negate its start rates"},
    {.name = "transient", .default_text = "0", .limits = {duration.least, duration.most, true},
     .is_optional = true, .unit = "s",
     .group = "Map", .help = "How much of the beginning a Lyapunov exponent or a section leaves out"},
    {.name = "of", .kind = Kind::text, .is_optional = true,
     .group = "Map", .help = "The formula that the map value holds, which may name a trace's columns",
     .placeholder = "FORMULA"},
    {.name = "attractors", .kind = Kind::text, .default_text = "auto", .allows_auto = true,
     .group = "Map", .help = "Those of the map basin; auto finds them, and lists them in the recipe",
     .placeholder = "LIST"},

    {.name = "x", .kind = Kind::choice, .default_text = first.plain_name(), .choices = axes,
     .group = "View",
     .help = fmt::format("What varies from left to right: any number under {} or {}", first.group,
                         last_parameter != parameters_first.end() ? last_parameter->group : first.group),
     .placeholder = "NAME", .exact_choices = first.is_given_by_set()},
    {.name = "y", .kind = Kind::choice, .default_text = quantity(1).plain_name(), .choices = axes,
     .group = "View", .help = "What varies from bottom to top", .placeholder = "NAME",
     .exact_choices = first.is_given_by_set()},
    {.name = "x-range", .kind = Kind::range, .default_text = "-pi:pi", .limits = window,
     .group = "View", .help = "The left and right edges, in the unit of x", .wide = true,
     .on_an_axis = true},
    {.name = "y-range", .kind = Kind::range, .default_text = "-pi:pi", .limits = window,
     .group = "View", .help = "The bottom and top edges, in the unit of y", .wide = true,
     .on_an_axis = true},
    {.name = "x-scale", .kind = Kind::choice, .default_text = "linear",
     .choices = {{"linear"}, {"log", {"logarithmic"}}},
     .group = "View", .help = "How x is spread from left to right"},
    {.name = "y-scale", .kind = Kind::choice, .default_text = "linear",
     .choices = {{"linear"}, {"log", {"logarithmic"}}},
     .group = "View", .help = "How y is spread from bottom to top"},
    {.name = "center", .aliases = {"centre"}, .kind = Kind::point, .default_text = "0,0",
     .limits = window, .instead_of = {"x-range", "y-range"},
     .group = "View", .help = "The middle of the window, instead of ranges", .on_an_axis = true},
    {.name = "span", .default_text = "2pi", .limits = {.least = 1e-40, .most = window.most},
     .instead_of = {"x-range", "y-range"},
     .group = "View",
     .help = "The window's width in the unit of x, with square pixels, instead of ranges",
     .on_an_axis = true, .if_zero = "for one pendulum, use chaosmap trace"},
    {.name = "size", .kind = Kind::size, .default_text = "1024", .unit = "pixels",
     .group = "View", .help = "Width and height of the map"},
    {.name = "samples", .kind = Kind::integer, .default_text = "1",
     .limits = {.least = 1, .most = 16},
     .group = "View", .help = "Anti-alias with N by N pendulums a pixel"},

    {.name = "dt", .default_text = "auto", .limits = duration, .allows_auto = true, .unit = "s",
     .group = "Accuracy", .help = "Time step, which auto suits to the pendulum"},
    {.name = "integrator", .kind = Kind::choice, .default_text = "rk4",
     .choices = {{name_of(Integrator::rk4)}, {name_of(Integrator::rk8)}},
     .group = "Accuracy", .help = "Runge-Kutta of order 4 or 8"},
    {.name = "precision", .kind = Kind::choice, .default_text = "auto",
     .choices = {{name_of(Precision::f32), {"float", "single", "float32"}},
                 {name_of(Precision::f64), {"double", "float64"}},
                 {name_of(Precision::f64x2), {"double-double", "dd"}}},
     .allows_auto = true,
     .group = "Accuracy",
     .help = "Number type; auto takes the cheapest whose rounding does not show"},
    {.name = "verify", .kind = Kind::boolean, .default_text = "false", .decides = Decides::checks,
     .group = "Accuracy", .help = "Check against a finer run; a map dims pixels that change"},
    {.name = "refine", .kind = Kind::boolean, .default_text = "false",
     .group = "Accuracy", .help = "Compute each pixel ever more finely until two answers agree"},
    {.name = "tolerance", .default_text = "0.01", .limits = {.least = 1e-12, .most = 1},
     .group = "Accuracy", .help = "How closely two answers must agree, as a share or a percentage",
     .allows_percent = true},
    {.name = "tolerance-floor", .default_text = "auto", .limits = {.least = 0, .most = 1e30},
     .allows_auto = true,
     .group = "Accuracy",
     .help = "A value nearer zero than this has the tolerance of this; auto scales with the pendulum",
     .formerly = "1"},
    {.name = "verify-precision", .kind = Kind::choice, .default_text = "auto",
     .choices = {{"next"}, {"same"}}, .allows_auto = true,
     .group = "Accuracy", .help = "Whether an f64 map is checked in the next precision or the same",
     .formerly = "next"},
  };
  // clang-format on
}

const Setting* Schema::lookup(std::string_view key) const {
  // A plan asks by exact name thousands of times, and tidying a key costs far more than the search.
  if (const auto exact = places_.find(key); exact != places_.end())
    return &settings_[exact->second];

  const std::string name = normalized_key(key);
  const auto found = std::ranges::find_if(settings_, [&](const Setting& setting) {
    return !setting.is_given_by_set() &&
           (setting.name == name || std::ranges::count(setting.aliases, name) > 0);
  });
  return found != settings_.end() ? &*found : nullptr;
}

const Setting& Schema::find(std::string_view key) const {
  if (const Setting* setting = lookup(key)) return *setting;
  if (key.starts_with(set_prefix)) refuse_value(key.substr(set_prefix.size()));

  std::vector<std::string> keys;
  for (const Setting& setting : settings_) {
    if (setting.is_given_by_set()) continue;
    keys.emplace_back(setting.name);
    keys.insert(keys.end(), setting.aliases.begin(), setting.aliases.end());
  }
  const bool is_own = lookup(fmt::format("{}{}", set_prefix, key)) != nullptr;
  const auto guess = is_own ? std::nullopt : closest(normalized_key(key), keys);
  std::string advice = guess ? fmt::format("did you mean {}?", *guess) : "see --help";
  if (table() != nullptr) {
    advice = fmt::format("a system's values are given by --set {}=VALUE, or under [set]{}",
                         is_own ? key : "NAME", guess ? "; or " + advice : "");
  }
  throw BadInput(fmt::format("unknown setting {}; {}", quote(key), advice));
}

const Setting& Schema::find_own_first(std::string_view name) const {
  if (const Setting* own = lookup(fmt::format("{}{}", set_prefix, name))) return *own;
  if (table() != nullptr && lookup(name) == nullptr) refuse_value(name);
  return find(name);
}

void Schema::refuse_value(std::string_view name) const {
  if (table() == nullptr) {
    throw BadInput(
        fmt::format("cannot set {}: --set is for a system, so name one with --system; the built-in "
                    "pendulum has a setting of its own for each value",
                    quote(name)));
  }
  if (name == "energy") throw BadInput("energy is a setting of its own; give it by --energy");
  std::vector<std::string> names;
  for (const Setting& row : quantities_) {
    if (row.is_given_by_set()) names.emplace_back(row.plain_name());
  }
  const auto guess = closest(name, names);
  constexpr std::size_t most_listed = 24;
  throw BadInput(fmt::format(
      "{} is no parameter, coordinate, rate or momentum of this system; {}", quote(name),
      guess ? fmt::format("did you mean {}?", *guess)
            : fmt::format(
                  "it has {}{}",
                  fmt::join(std::span(names).first(std::min(names.size(), most_listed)), ", "),
                  names.size() > most_listed ? " and more" : "")));
}

const Setting& Schema::quantity(std::int32_t index) const {
  return *std::ranges::find(quantities_, index,
                            [](const Setting& row) { return row.quantity.index; });
}

}  // namespace chaosmap
