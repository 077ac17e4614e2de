#include "recipe/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "recipe/presets.h"
#include "recipe/suggest.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

using Kind = Setting::Kind;
using Decides = Setting::Decides;

// Far beyond real use, yet near enough to 1 that products of a few of them stay finite.
constexpr Limits physical{.least = 1e-9, .most = 1e9};
constexpr Limits coordinate{.least = -1e6, .most = 1e6};
// An axis may be any quantity, so these hold them all. The plan knows which one it is.
constexpr Limits window{.least = -physical.most, .most = physical.most};
constexpr Limits duration{.least = 1e-30, .most = 1e30};

constexpr std::string_view single_pendulum =
    "for a single pendulum, keep both arms and make m2 1e-5 times m1";

std::vector<Choice> preset_choices() {
  std::vector<Choice> choices;
  for (const Preset& preset : all_presets()) choices.push_back({preset.name});
  return choices;
}

std::vector<Setting> rows() {
  // clang-format off
  return {
    {.name = "preset", .kind = Kind::choice, .choices = preset_choices(),
     .group = "Map", .help = "Start from a named set of settings"},
    {.name = "map", .kind = Kind::choice, .default_text = "flip",
     .choices = {{"flip"}, {"divergence"}, {"separation"}, {"lyapunov"}, {"energy-error"},
                 {"tension"}},
     .group = "Map",
     .help = "What each pixel measures: the time to a flip, the time until a twin diverges, log10 "
             "of its distance at t-max, the Lyapunov exponent, the energy's drift, or the least "
             "tension"},
    {.name = "flip", .kind = Kind::choice, .default_text = "either",
     .choices = {{"either"}, {"upper"}, {"lower"}, {"elbow"}, {"fall"}},
     .group = "Map",
     .help = "Which arm must go over the top; elbow is one arm against the other, and fall is "
             "either arm dropping below level"},
    {.name = "epsilon", .default_text = "1e-4", .limits = {.least = 1e-30, .most = coordinate.most},
     .unit = "rad",
     .group = "Map", .help = "What a pendulum's twin adds to theta",
     .if_zero = "for an infinitesimal offset, use --map lyapunov"},
    {.name = "threshold", .default_text = "1", .limits = {.least = 1e-30, .most = physical.most},
     .group = "Map", .help = "The distance at which twins have diverged"},
    {.name = "t-max", .default_text = "30", .limits = duration, .unit = "s",
     .group = "Map", .help = "How long to follow each pendulum",
     .if_negative = "to run a free pendulum backwards, negate its start rates"},

    {.name = "model", .kind = Kind::choice, .default_text = "point",
     .choices = {{"point"}, {"rods"}, {"tutorial"}},
     .group = "Pendulum",
     .help = "Bobs on massless arms, uniform bars, or a web tutorial's unphysical equations"},
    {.name = "m1", .default_text = "1", .limits = physical, .unit = "kg",
     .group = "Pendulum", .help = "Upper mass",
     .if_zero = "for a light elbow, try a hundredth of m2, as a lighter one takes far more steps"},
    {.name = "m2", .default_text = "1", .limits = physical, .unit = "kg",
     .group = "Pendulum", .help = "Lower mass",
     .if_zero = "for an upper arm that swings as if alone, use 1e-5 times m1"},
    {.name = "l1", .default_text = "1", .limits = physical, .unit = "m",
     .group = "Pendulum", .help = "Length of the upper arm",
     .if_zero = single_pendulum},
    {.name = "l2", .default_text = "1", .limits = physical, .unit = "m",
     .group = "Pendulum", .help = "Length of the lower arm",
     .if_zero = single_pendulum},
    {.name = "g", .default_text = "9.81",
     .limits = {.least = physical.least, .most = physical.most, .or_zero = true}, .unit = "m/s^2",
     .group = "Pendulum", .help = "Gravity",
     .if_negative = "it already points down, so leave out the minus sign"},
    {.name = "damping", .default_text = "0",
     .limits = {.least = physical.least, .most = physical.most, .or_zero = true}, .unit = "N m s",
     .group = "Pendulum", .help = "Friction at each joint, as torque over rate",
     .if_negative = "it already opposes the motion, so leave out the minus sign"},
    {.name = "drive-x", .default_text = "0", .limits = coordinate, .unit = "m",
     .group = "Pendulum", .help = "Amplitude of the pivot's sideways motion"},
    {.name = "drive-y", .default_text = "0", .limits = coordinate, .unit = "m",
     .group = "Pendulum", .help = "Amplitude of the pivot's vertical motion"},
    {.name = "drive-frequency", .default_text = "0",
     .limits = {.least = 0, .most = coordinate.most}, .unit = "rad/s",
     .group = "Pendulum", .help = "Angular frequency of the pivot's motion",
     .if_negative = "to start the stroke at its other end, negate drive-x or drive-y"},

    {.name = "theta", .aliases = {"theta1"}, .default_text = "0", .limits = coordinate,
     .unit = "rad",
     .group = "Start", .help = "Upper arm's angle, counter-clockwise from straight down"},
    {.name = "phi", .default_text = "0", .limits = coordinate, .unit = "rad",
     .group = "Start", .help = "Lower arm's angle relative to the upper arm"},
    {.name = "theta2", .default_text = "0", .limits = coordinate, .instead_of = {"phi"},
     .unit = "rad",
     .group = "Start", .help = "Lower arm's angle from straight down, instead of phi"},
    {.name = "alpha", .aliases = {"omega1"}, .default_text = "0", .limits = coordinate,
     .unit = "rad/s",
     .group = "Start", .help = "Rate of theta"},
    {.name = "beta", .default_text = "0", .limits = coordinate, .unit = "rad/s",
     .group = "Start", .help = "Rate of phi"},
    {.name = "omega2", .default_text = "0", .limits = coordinate, .instead_of = {"beta"},
     .unit = "rad/s",
     .group = "Start", .help = "Rate of theta2, instead of beta"},

    {.name = "x", .kind = Kind::choice, .default_text = "theta",
     .group = "View", .help = "What varies from left to right: any number under Start or Pendulum",
     .placeholder = "NAME"},
    {.name = "y", .kind = Kind::choice, .default_text = "phi",
     .group = "View", .help = "What varies from bottom to top", .placeholder = "NAME"},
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
     .choices = {{"rk4"}, {"rk8"}},
     .group = "Accuracy", .help = "Runge-Kutta of order 4 or 8"},
    {.name = "precision", .kind = Kind::choice, .default_text = "auto",
     .choices = {{"f32", {"float", "single", "float32"}}, {"f64", {"double", "float64"}},
                 {"f64x2", {"double-double", "dd"}}},
     .allows_auto = true,
     .group = "Accuracy",
     .help = "Number type; auto takes the cheapest whose rounding does not show"},
    {.name = "verify", .kind = Kind::boolean, .default_text = "false", .decides = Decides::picture,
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

    {.name = "palette", .kind = Kind::choice, .default_text = "auto",
     .choices = {{"ember"}, {"magma"}, {"inferno"}, {"viridis"}, {"cividis"}, {"gray", {"grey"}},
                 {"classic"}, {"frostfire"}},
     .allows_auto = true, .decides = Decides::picture,
     .group = "Picture", .help = "Colours; auto suits them to the map"},
    {.name = "color-range", .aliases = {"colour-range"}, .kind = Kind::range,
     .default_text = "auto", .allows_auto = true, .decides = Decides::picture,
     .group = "Picture", .help = "The values at the palette's two ends, in the map's unit"},
    {.name = "annotate", .kind = Kind::boolean, .default_text = "false",
     .decides = Decides::picture,
     .group = "Picture", .help = "Add labelled axes and a colour bar around the map"},
  };
  // clang-format on
}

/// Any number that describes the start or the pendulum can be an axis.
std::vector<Choice> axis_choices(std::span<const Setting> table) {
  std::vector<Choice> choices;
  for (const std::string_view group : {"Start", "Pendulum"}) {
    for (const Setting& row : table) {
      if (row.group == group && row.kind == Kind::number)
        choices.push_back({row.name, row.aliases});
    }
  }
  return choices;
}

std::vector<Setting> make_table() {
  std::vector<Setting> table = rows();
  for (Setting& row : table) {
    if (row.name == "x" || row.name == "y") row.choices = axis_choices(table);
  }
  return table;
}

bool contains(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

[[noreturn]] void refuse_key(std::string_view key) {
  std::vector<std::string> keys;
  for (const Setting& setting : all_settings()) {
    keys.emplace_back(setting.name);
    keys.insert(keys.end(), setting.aliases.begin(), setting.aliases.end());
  }
  const auto guess = closest(normalized_key(key), keys);
  throw BadInput(fmt::format("unknown setting {}; {}", quote(key),
                             guess ? fmt::format("did you mean {}?", *guess) : "see --help"));
}

std::string value_placeholder(const Setting& setting) {
  if (!setting.placeholder.empty()) return std::string(setting.placeholder);
  switch (setting.kind) {
    case Kind::number: return "NUMBER";
    case Kind::integer: return "N";
    case Kind::boolean: return "true|false";
    case Kind::range: return "LO:HI";
    case Kind::point: return "X,Y";
    case Kind::size: return "N|WxH";
    case Kind::choice: break;
  }
  std::vector<std::string_view> names(setting.choices.size());
  std::ranges::transform(setting.choices, names.begin(), &Choice::name);
  return fmt::to_string(fmt::join(names, "|"));
}

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> table = make_table();
  return table;
}

const Setting& find_setting(std::string_view key) {
  // A plan asks by exact name thousands of times, and tidying a key costs far more than the search.
  const auto exact = std::ranges::find(all_settings(), key, &Setting::name);
  if (exact != all_settings().end()) return *exact;

  const std::string name = normalized_key(key);
  for (const Setting& setting : all_settings()) {
    if (setting.name == name || contains(setting.aliases, name)) return setting;
  }
  refuse_key(key);
}

bool are_rivals(const Setting& a, const Setting& b) {
  return contains(a.instead_of, b.name) || contains(b.instead_of, a.name);
}

std::string placeholder(const Setting& setting) {
  return fmt::format("{}{}", setting.allows_auto ? "auto|" : "", value_placeholder(setting));
}

}  // namespace chaosmap
