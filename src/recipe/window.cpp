#include "recipe/window.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "recipe/decimal.h"

namespace chaosmap {
namespace {

constexpr AxisSettings x_axis = both_axes[0];
constexpr AxisSettings y_axis = both_axes[1];

auto along(const AxisSettings& axis, const auto& point) {
  return axis.quantity == x_axis.quantity ? point.x : point.y;
}

bool has_ranges(const Recipe& recipe) { return recipe.has("x-range") || recipe.has("y-range"); }
bool has_center_or_span(const Recipe& recipe) { return recipe.has("center") || recipe.has("span"); }

/// Whether doubles place a window to within a hundredth of a pixel in a thousand. It is then
/// restated in doubles, which keeps its text short and gives saved commands the bits they had.
bool doubles_resolve(double middle, double width) { return width > 0x1p-36 * std::abs(middle); }

Decimal half(const Decimal& x) { return x * Decimal("0.5"); }

/// Without the digits that rounding has added, for a number worked out from others of this size.
std::string tidy(const Decimal& x, double size) {
  return x.roundest(wide_rounding * std::abs(size)).text();
}

/// One axis's share of `center`, fit to be looked at as closely as `zoom`.
std::string middle_of(const Recipe& recipe, const AxisSettings& axis, double zoom) {
  if (has_center_or_span(recipe)) return format_wide(along(axis, recipe.wide_point("center")));
  const auto [lo, hi] = recipe.range(axis.range);
  const double middle = std::midpoint(lo, hi);
  if (doubles_resolve(middle, std::min(hi - lo, zoom))) return fmt::to_string(middle);
  const WideRange ends = recipe.wide_range(axis.range);
  return tidy(half(Decimal(ends.lo) + Decimal(ends.hi)), std::max(-lo, hi));
}

std::string span_of(const Recipe& recipe) {
  if (has_center_or_span(recipe)) return recipe.text("span");
  const auto [lo, hi] = recipe.range("x-range");
  if (doubles_resolve(std::midpoint(lo, hi), hi - lo)) return fmt::to_string(hi - lo);
  const WideRange ends = recipe.wide_range("x-range");
  return tidy(Decimal(ends.hi) - Decimal(ends.lo), hi);
}

/// For a window that is given by `center` and `span`.
std::string range_of(const Recipe& recipe, const AxisSettings& axis) {
  const Size size = recipe.size("size");
  const double span = recipe.number("span");
  const double width = along(axis, Point{span, span * size.height / size.width});
  const double middle = along(axis, recipe.point("center"));
  if (doubles_resolve(middle, width)) {
    return fmt::format("{}:{}", middle - width / 2, middle + width / 2);
  }
  const Decimal exact(along(axis, recipe.wide_point("center")));
  const Decimal reach = half(Decimal(fmt::to_string(width)));
  return fmt::format("{}:{}", tidy(exact - reach, middle), tidy(exact + reach, middle));
}

/// A window whose ranges are on a log scale has no middle and width to speak of.
bool stays_logarithmic(const Recipe& lower, const Recipe& upper, const AxisSettings& axis) {
  const bool upper_decides = upper.has(axis.scale) || outdates(lower, upper, axis);
  return (upper_decides ? upper : lower).text(axis.scale) == "log";
}

}  // namespace

bool outdates(const Recipe& lower, const Recipe& upper, const AxisSettings& axis) {
  if (!upper.has(axis.quantity)) return false;
  const Setting& before = lower.on_axis(axis.quantity);
  const Setting& after = upper.on_axis(axis.quantity);
  return before.name != after.name && !(before.is_angle() && after.is_angle());
}

// NOLINTNEXTLINE(misc-no-recursion): it sets values only in a blank recipe, which has no preset.
Recipe rest_of_window(const Recipe& lower, const Recipe& upper) {
  const auto survives = [&](const AxisSettings& axis) { return !outdates(lower, upper, axis); };
  const auto is_log = [&](const AxisSettings& axis) {
    return stays_logarithmic(lower, upper, axis);
  };
  const bool is_whole = std::ranges::all_of(both_axes, survives);
  const bool is_displaced = has_center_or_span(lower)
                                ? has_ranges(upper) || !is_whole
                                : has_ranges(lower) && has_center_or_span(upper);
  Recipe rest = lower.blank();
  if (!is_displaced || std::ranges::none_of(both_axes, survives)) return rest;

  if (!has_center_or_span(upper)) {
    for (const AxisSettings& axis : both_axes) {
      if (survives(axis) && !upper.has(axis.range)) rest.set(axis.range, range_of(lower, axis));
    }
  } else if (std::ranges::none_of(both_axes, is_log)) {
    const auto middle = [&](const AxisSettings& axis) {
      return survives(axis) ? middle_of(lower, axis, upper.number("span")) : "0";
    };
    if (!upper.has("center"))
      rest.set("center", fmt::format("{},{}", middle(x_axis), middle(y_axis)));
    if (!upper.has("span") && survives(x_axis)) rest.set("span", span_of(lower));
  }
  return rest;
}

}  // namespace chaosmap
