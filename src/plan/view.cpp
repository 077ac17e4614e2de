#include "plan/view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "base/errors.h"
#include "plan/quantities.h"
#include "systems/double_pendulum/setup-inl.h"

namespace chaosmap {
namespace {

using physics::F64x2;

/// "x" or "y", and the settings that go with it.
struct ViewAxis {
  ViewAxis(const Recipe& recipe, std::string_view axis)
      : name(axis),
        range(name + "-range"),
        scale(name + "-scale"),
        setting(find_setting(recipe.text(name))),
        quantity(quantity_named(setting.name).quantity) {}

  std::string name, range, scale;
  const Setting& setting;
  Quantity quantity;
};

/// Whether the setting is given, or is an axis.
bool is_in_use(const Recipe& recipe, std::string_view name) {
  return recipe.has(name) || recipe.text("x") == name || recipe.text("y") == name;
}

/// What the axis is, by whichever of its names.
std::string_view meaning_of(const ViewAxis& axis) {
  switch (axis.quantity) {
    case Quantity::theta: return "the upper arm's angle";
    case Quantity::lower_angle: return "the lower arm's angle";
    case Quantity::lower_rate: return "the lower arm's rate";
    default: return axis.setting.name;
  }
}

void check_axes(const Recipe& recipe, const ViewAxis& x, const ViewAxis& y) {
  if (x.quantity == y.quantity) {
    const ViewAxis& blamed = recipe.has("y") ? y : x;
    throw InvalidSetting(
        blamed.name, blamed.setting.name,
        fmt::format("both axes would be {}; put {}", meaning_of(x),
                    is_angle(x.quantity) ? "theta on one and phi or theta2 on the other"
                                         : "another quantity on one"));
  }
  for (const QuantityName& fixed : quantity_names()) {
    if (!recipe.has(fixed.setting)) continue;
    for (const ViewAxis* axis : {&x, &y}) {
      if (axis->quantity != fixed.quantity) continue;
      throw InvalidSetting(fixed.setting, recipe.text(fixed.setting),
                           fmt::format("cannot be fixed while {} is the {} axis; use {}, or "
                                       "center and span",
                                       axis->setting.name, axis->name, axis->range));
    }
  }
}

/// `blamed` is the setting that puts `values` on the axis.
void check_limits(const Recipe& recipe, const ViewAxis& axis, std::string_view blamed,
                  const Range& values) {
  const Limits& limits = axis.setting.limits;
  const double least = limits.or_zero ? 0 : limits.least;
  if (values.lo >= least && values.hi <= limits.most) return;
  throw InvalidSetting(
      blamed, recipe.text(blamed),
      fmt::format("takes {} to {:g}, and it must stay from {:g} to {:g}", axis.setting.name,
                  values.lo < least ? values.lo : values.hi, least, limits.most));
}

/// For a number on the axis, which is all or part of the `text` of the setting `name`.
void check_unit(const ViewAxis& axis, std::string_view number, std::string_view name,
                std::string_view text) {
  try {
    check_kind(parse_number_form(number).measured_in, axis.setting.unit);
  } catch (const BadValue& error) {
    throw InvalidSetting(name, text,
                         fmt::format("{} is {}; {}", axis.name, axis.setting.name, error.what()));
  }
}

void check_units(const Recipe& recipe, const ViewAxis& axis, std::string_view name) {
  const std::string text = recipe.text(name);
  for (const std::string_view number : numbers_in(text)) check_unit(axis, number, name, text);
}

PlaneAxis axis_from_range(const Recipe& recipe, const ViewAxis& axis) {
  if (!is_angle(axis.quantity) && !recipe.has(axis.range)) {
    throw InvalidSetting(axis.name, axis.setting.name,
                         fmt::format("is not an angle, so it needs a range; give {} LO:HI, in {}",
                                     axis.range, axis.setting.unit));
  }
  check_units(recipe, axis, axis.range);
  const WideRange edges = recipe.wide_range(axis.range);
  check_limits(recipe, axis, axis.range, {edges.lo.hi, edges.hi.hi});
  F64x2 lo(edges.lo);
  F64x2 hi(edges.hi);
  const bool logarithmic = recipe.text(axis.scale) == "log";
  if (logarithmic) {
    constexpr double least = 1e-30;
    if (lo.hi < least) {
      throw InvalidSetting(axis.range, recipe.text(axis.range),
                           fmt::format("must be above zero on a log scale ({:g} at least), such as "
                                       "0.1:10",
                                       least));
    }
    lo = physics::logarithm(lo);
    hi = physics::logarithm(hi);
  }
  return {.quantity = axis.quantity,
          .center = wide_of((lo + hi) * F64x2(0.5)),
          .width = wide_of(hi - lo),
          .logarithmic = logarithmic};
}

/// `aspect` is the axis's length over the picture's width.
PlaneAxis axis_from_center(const Recipe& recipe, const ViewAxis& axis, const Wide& center,
                           const F64x2& aspect) {
  if (recipe.text(axis.scale) == "log") {
    throw InvalidSetting(axis.scale, "log",
                         "cannot go with center and span; give x-range and y-range");
  }
  const Wide span = recipe.wide_number("span");
  const F64x2 width = F64x2(span) * aspect;
  check_limits(recipe, axis, "center", {center.hi, center.hi});
  if (is_angle(axis.quantity)) {
    check_limits(recipe, axis, "span", {span.hi, span.hi});
  } else {
    if (!recipe.has("span")) {
      throw InvalidSetting(axis.name, axis.setting.name,
                           "is not an angle, so center needs a span; or give ranges");
    }
    check_limits(recipe, axis, "span", {center.hi - width.hi / 2, center.hi + width.hi / 2});
  }
  return {.quantity = axis.quantity, .center = center, .width = wide_of(width)};
}

/// What one unit of the quantity adds to a start.
PhasePoint direction_of(Quantity quantity, const Setup& setup) {
  switch (quantity) {
    case Quantity::theta: return {.theta = 1, .theta2 = setup.absolute_angle ? 0.0 : 1.0};
    case Quantity::lower_angle: return {.theta2 = 1};
    case Quantity::alpha: return {.w1 = 1, .w2 = setup.absolute_rate ? 0.0 : 1.0};
    case Quantity::lower_rate: return {.w2 = 1};
    default: return {};
  }
}

void set_edges(GridAxis& axis, const Range& edges) {
  axis.center = (edges.lo + edges.hi) / 2;
  axis.width = edges.hi - edges.lo;
}

}  // namespace

Setup setup_of(const Recipe& recipe) {
  Setup setup{.absolute_angle = recipe.has("theta2"), .absolute_rate = recipe.has("omega2")};
  for (const QuantityName& name : quantity_names()) {
    const bool is_alternative = !find_setting(name.setting).instead_of.empty();
    if (!is_alternative || recipe.has(name.setting)) {
      setup[name.quantity] = recipe.wide_number(name.setting);
    }
  }
  return setup;
}

PhasePoint start_of(const Recipe& recipe) {
  const double theta = recipe.number("theta");
  const double alpha = recipe.number("alpha");
  return {.theta = theta,
          .theta2 = recipe.has("theta2") ? recipe.number("theta2") : theta + recipe.number("phi"),
          .w1 = alpha,
          .w2 = recipe.has("omega2") ? recipe.number("omega2") : alpha + recipe.number("beta")};
}

Plane plane_of(const Recipe& recipe) {
  const ViewAxis x(recipe, "x");
  const ViewAxis y(recipe, "y");
  check_axes(recipe, x, y);
  const Size size = recipe.size("size");

  Plane plane{.fixed = setup_of(recipe)};
  plane.fixed.absolute_angle = is_in_use(recipe, "theta2");
  plane.fixed.absolute_rate = is_in_use(recipe, "omega2");
  if (recipe.applies("span")) {
    check_units_of_point(recipe, "center", recipe.text("center"));
    check_units(recipe, x, "span");
    const WidePoint center = recipe.wide_point("center");
    plane.x = axis_from_center(recipe, x, center.x, F64x2(1));
    plane.y = axis_from_center(recipe, y, center.y, F64x2(size.height) / F64x2(size.width));
  } else {
    plane.x = axis_from_range(recipe, x);
    plane.y = axis_from_range(recipe, y);
  }

  const auto samples = static_cast<int>(recipe.integer("samples"));
  plane.x.count = size.width * samples;
  plane.y.count = size.height * samples;
  for (const PlaneAxis& axis : {plane.x, plane.y}) {
    if (is_angle(axis.quantity) && !axis.logarithmic) plane.fixed.derived_from += axis.width.hi;
  }
  return plane;
}

void check_units_of_point(const Recipe& recipe, std::string_view name, std::string_view point) {
  const ViewAxis x(recipe, "x");
  const ViewAxis y(recipe, "y");
  const std::vector<std::string_view> numbers = numbers_in(point);
  check_unit(x, numbers.front(), name, point);
  check_unit(y, numbers.back(), name, point);
  try {
    if (x.setting.unit == y.setting.unit) check_both_have_units(numbers.front(), numbers.back());
  } catch (const BadValue& error) {
    throw InvalidSetting(name, point, error.what());
  }
}

// The doubles are worked out from doubles, not rounded from the plane: stored recipes depend on
// their last bits.
Grid grid_of(const Recipe& recipe) {
  const Plane plane = plane_of(recipe);
  Grid grid{
      .origin = start_of(recipe),
      .x = {.direction = direction_of(plane.x.quantity, plane.fixed), .count = plane.x.count},
      .y = {.direction = direction_of(plane.y.quantity, plane.fixed), .count = plane.y.count}};
  // On an axis of its own, the lower arm's absolute angle or rate owes nothing to the upper arm's.
  if (plane.fixed.absolute_angle) grid.origin.theta2 = recipe.number("theta2");
  if (plane.fixed.absolute_rate) grid.origin.w2 = recipe.number("omega2");

  if (recipe.applies("span")) {
    const Size size = recipe.size("size");
    const Point center = recipe.point("center");
    grid.x.center = center.x;
    grid.y.center = center.y;
    grid.x.width = recipe.number("span");
    grid.y.width = grid.x.width * (static_cast<double>(size.height) / size.width);
  } else {
    set_edges(grid.x, recipe.range("x-range"));
    set_edges(grid.y, recipe.range("y-range"));
  }
  return grid;
}

std::optional<std::string> stretch_note(const Recipe& recipe) {
  const auto [width, height] = recipe.size("size");
  const bool has_window = recipe.has("x-range") || recipe.has("y-range") || recipe.applies("span");
  if (has_window || width == height) return std::nullopt;
  return fmt::format("this size stretches the map; --span {:.4g}pi would give square pixels",
                     2.0 * width / height);
}

bool fits_a_grid(const Plane& plane) {
  const auto fits = [](const PlaneAxis& axis) {
    return is_start_value(axis.quantity) && !axis.logarithmic;
  };
  return fits(plane.x) && fits(plane.y);
}

std::vector<Setup> corners_of(const Plane& plane) {
  std::vector<Setup> corners;
  for (const double x : {-0.5, 0.5}) {
    for (const double y : {-0.5, 0.5}) corners.push_back(setup_at(plane, F64x2(x), F64x2(y)));
  }
  return corners;
}

bool is_point_symmetric(const Grid& grid) {
  const PhasePoint& origin = grid.origin;
  return grid.x.center == 0 && grid.y.center == 0 && origin.theta == 0 && origin.theta2 == 0 &&
         origin.w1 == 0 && origin.w2 == 0;
}

bool is_point_symmetric(const Plane& plane) {
  const Setup middle = setup_at(plane, F64x2(0), F64x2(0));
  const auto is_zero = [&](Quantity quantity) { return middle[quantity].hi == 0; };
  constexpr std::array changed_by_a_mirror{Quantity::theta, Quantity::lower_angle, Quantity::alpha,
                                           Quantity::lower_rate, Quantity::drive_x};
  return fits_a_grid(plane) && std::ranges::all_of(changed_by_a_mirror, is_zero);
}

}  // namespace chaosmap
