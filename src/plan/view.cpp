#include "plan/view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <string_view>

#include "base/errors.h"
#include "recipe/number.h"
#include "recipe/units.h"
#include "recipe/values.h"

namespace chaosmap {
namespace {

using physics::F64x2;

/// "x" or "y", and the settings that go with it.
struct ViewAxis {
  ViewAxis(const Recipe& recipe, std::string_view axis)
      : name(axis),
        range(name + "-range"),
        scale(name + "-scale"),
        setting(recipe.on_axis(name)),
        quantity(setting.quantity.index) {}

  std::string name, range, scale;
  const Setting& setting;
  std::int32_t quantity;
};

/// As in "a on one and b or c on the other", for a system's first two quantities.
std::string usual_axes(const Schema& schema) {
  std::vector<std::string_view> second;
  for (const Setting& row : schema.quantities()) {
    if (row.quantity.index == 1) second.push_back(row.plain_name());
  }
  return fmt::format("{} on one and {} on the other", schema.quantity(0).plain_name(),
                     fmt::join(second, " or "));
}

void check_axes(const Recipe& recipe, const ViewAxis& x, const ViewAxis& y) {
  if (x.quantity == y.quantity) {
    const ViewAxis& blamed = recipe.has("y") ? y : x;
    const std::string_view meaning = x.setting.quantity.meaning;
    throw InvalidSetting(
        blamed.name, blamed.setting.plain_name(),
        fmt::format(
            "both axes would be {}; put {}", meaning.empty() ? x.setting.plain_name() : meaning,
            x.setting.is_angle() ? usual_axes(*recipe.schema()) : "another quantity on one"));
  }
  for (const Setting& fixed : recipe.schema()->quantities()) {
    // A system's file may hold a start for traces, which gives way to a map's axes.
    if (!recipe.has(fixed.name) || (fixed.is_given_by_set() && recipe.is_implied(fixed.name))) {
      continue;
    }
    for (const ViewAxis* axis : {&x, &y}) {
      if (axis->quantity != fixed.quantity.index) continue;
      throw InvalidSetting(fixed.name, recipe.text(fixed.name),
                           fmt::format("cannot be fixed while {} is the {} axis; use {}, or "
                                       "center and span",
                                       axis->setting.plain_name(), axis->name, axis->range));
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
      fmt::format("takes {} to {:g}, and it must stay from {:g} to {:g}", axis.setting.plain_name(),
                  values.lo < least ? values.lo : values.hi, least, limits.most));
}

/// For a number on the axis, which is all or part of the `text` of the setting `name`.
void check_unit(const ViewAxis& axis, std::string_view number, std::string_view name,
                std::string_view text) {
  if (axis.setting.takes_any_unit) return;
  try {
    check_kind(parse_number_form(number).measured_in, axis.setting.unit);
  } catch (const BadValue& error) {
    throw InvalidSetting(
        name, text,
        fmt::format("{} is {}; {}", axis.name, axis.setting.plain_name(), error.what()));
  }
}

void check_units(const Recipe& recipe, const ViewAxis& axis, std::string_view name) {
  const std::string text = recipe.text(name);
  for (const std::string_view number : numbers_in(text)) check_unit(axis, number, name, text);
}

PlaneAxis axis_from_range(const Recipe& recipe, const ViewAxis& axis) {
  if (!axis.setting.is_angle() && !recipe.has(axis.range)) {
    throw InvalidSetting(
        axis.name, axis.setting.plain_name(),
        fmt::format("is not an angle, so it needs a range; give {} LO:HI{}{}", axis.range,
                    axis.setting.unit.empty() ? "" : ", in ", axis.setting.unit));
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
          .logarithmic = logarithmic,
          .angle = axis.setting.is_angle()};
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
  if (axis.setting.is_angle()) {
    check_limits(recipe, axis, "span", {span.hi, span.hi});
  } else {
    if (!recipe.has("span")) {
      throw InvalidSetting(axis.name, axis.setting.plain_name(),
                           "is not an angle, so center needs a span; or give ranges");
    }
    check_limits(recipe, axis, "span", {center.hi - width.hi / 2, center.hi + width.hi / 2});
  }
  return {.quantity = axis.quantity,
          .center = center,
          .width = wide_of(width),
          .angle = axis.setting.is_angle()};
}

}  // namespace

Plane plane_of(const Recipe& recipe) {
  const ViewAxis x(recipe, "x");
  const ViewAxis y(recipe, "y");
  check_axes(recipe, x, y);
  const Size size = recipe.size("size");

  Plane plane{{}, start_of(recipe)};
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
  return plane;
}

void check_units_of_point(const Recipe& recipe, std::string_view name, std::string_view point) {
  const ViewAxis x(recipe, "x");
  const ViewAxis y(recipe, "y");
  const std::vector<std::string_view> numbers = numbers_in(point);
  check_unit(x, numbers.front(), name, point);
  check_unit(y, numbers.back(), name, point);
  try {
    if (x.setting.unit == y.setting.unit && !x.setting.takes_any_unit) {
      check_both_have_units(numbers.front(), numbers.back());
    }
  } catch (const BadValue& error) {
    throw InvalidSetting(name, point, error.what());
  }
}

std::optional<std::string> stretch_note(const Recipe& recipe) {
  const auto [width, height] = recipe.size("size");
  const bool has_window = recipe.has("x-range") || recipe.has("y-range") || recipe.applies("span");
  if (has_window || width == height) return std::nullopt;
  return fmt::format("this size stretches the map; --span {:.4g}pi would give square pixels",
                     2.0 * width / height);
}

}  // namespace chaosmap
