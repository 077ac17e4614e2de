#include "frontends/explorer/window.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/errors.h"
#include "plan/view.h"
#include "recipe/values.h"
#include "recipe/window.h"

namespace chaosmap::explorer {
namespace {

Range scaled_about(Range range, double middle, double factor) {
  return {middle + (range.lo - middle) * factor, middle + (range.hi - middle) * factor};
}

Range widened_by(Range range, double factor) {
  return factor > 1 ? scaled_about(range, std::midpoint(range.lo, range.hi), factor) : range;
}

bool is_whole(const Subwindow& frame) {
  const auto is_near = [](Range range) {
    return std::abs(range.lo) + std::abs(range.hi - 1) < 1e-12;
  };
  return is_near(frame.x) && is_near(frame.y);
}

/// `frame` is in shares of the window that the recipe has at its own size.
Recipe framed_at_size(const Recipe& recipe, Subwindow frame, Size size) {
  Recipe next = resized(recipe, size);
  if (recipe.applies("span")) {  // Then the new size has changed the window's height.
    const Size old = recipe.size("size");
    frame.y = scaled_about(frame.y, 0.5, 1.0 * old.height / old.width * size.width / size.height);
  }
  if (!is_whole(frame)) next = reframed(std::move(next), frame);
  plane_of(next);  // It throws if the window passes a limit.
  return next;
}

std::string home_range(const Recipe& recipe, const Recipe& base, const AxisSettings& axis) {
  const Setting& quantity = recipe.on_axis(axis.quantity);
  std::string range(quantity.quantity.usual_range);
  if (base.on_axis(axis.quantity).name == quantity.name) {
    if (base.has(axis.range)) range = base.text(axis.range);
    if (base.applies("span"))
      range = range_text(axis.quantity == "x" ? plane_of(base).x : plane_of(base).y);
  }
  const auto [lo, hi] = parse_rounded_range(range);
  const bool reaches_zero = recipe.text(axis.scale) == "log" && lo <= 0;
  return reaches_zero ? fmt::format("{:g}:{:g}", hi / 100, hi) : range;
}

double share_of_place(const PlaneAxis& axis, const physics::F64x2& place) {
  return (place - physics::F64x2(axis.center)).hi / axis.width.hi + 0.5;
}

}  // namespace

Recipe resized(const Recipe& recipe, Size size) {
  return recipe.with("size", fmt::format("{}x{}", size.width, size.height));
}

Recipe framed(const Recipe& recipe, const Subwindow& frame, std::optional<Size> screen) {
  if (!screen) return reframed(recipe, frame);
  const Size size = recipe.size("size");
  const double shape =
      size.width * (frame.x.hi - frame.x.lo) / (size.height * (frame.y.hi - frame.y.lo));
  const double wider = 1.0 * screen->width / screen->height / shape;
  try {
    return framed_at_size(recipe, {widened_by(frame.x, wider), widened_by(frame.y, 1 / wider)},
                          *screen);
  } catch (const BadInput&) {
    if (is_whole(frame) && !recipe.applies("span")) return resized(recipe, *screen);
    const Plane plane = plane_of(is_whole(frame) ? recipe : reframed(recipe, frame));
    return resized(recipe.with("x-range", range_text(plane.x)).with("y-range", range_text(plane.y)),
                   *screen);
  }
}

Recipe filling(const Recipe& recipe, Size screen) {
  const Setting& x = recipe.on_axis("x");
  const Setting& y = recipe.on_axis("y");
  const bool are_alike = x.quantity.role == y.quantity.role && x.unit == y.unit &&
                         x.quantity.role != Quantity::Role::parameter;
  return are_alike || recipe.applies("span") ? framed(recipe, {}, screen) : resized(recipe, screen);
}

Recipe at_home(const Recipe& recipe, const Recipe& base) {
  Recipe changes = recipe.blank();
  for (const AxisSettings& axis : both_axes)
    changes.set(axis.range, home_range(recipe, base, axis));
  changes.set("size", base.text("size"));
  // These are what a dive pins on its way down.
  if (recipe.text("precision") == "f64x2") changes.set("precision", "auto");
  if (recipe.has("attractors")) changes.set("attractors", base.text("attractors"));
  Recipe home = recipe;
  home.override_with(changes);
  return home;
}

double magnification_of(const Recipe& recipe, const Recipe& base) {
  const Plane plane = plane_of(recipe);
  const auto times = [&](const AxisSettings& names, const PlaneAxis& axis) {
    const auto [lo, hi] = parse_rounded_range(home_range(recipe, base, names));
    return (axis.logarithmic ? std::log(hi / lo) : hi - lo) / axis.width.hi;
  };
  return std::max(times(both_axes[0], plane.x), times(both_axes[1], plane.y));
}

double share_along(const PlaneAxis& axis, Wide value) {
  if (!axis.logarithmic) return share_of_place(axis, physics::F64x2(value));
  return value.hi > 1e-100 ? share_of_place(axis, physics::logarithm(physics::F64x2(value)))
                           : -1e100;
}

Subwindow frame_within(const Plane& outer, const Plane& inner) {
  const auto shares = [](const PlaneAxis& of, const PlaneAxis& axis) {
    const double middle = share_of_place(of, physics::F64x2(axis.center));
    const double half = axis.width.hi / of.width.hi / 2;
    return Range{middle - half, middle + half};
  };
  return {shares(outer.x, inner.x), shares(outer.y, inner.y)};
}

}  // namespace chaosmap::explorer
