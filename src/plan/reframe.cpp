#include "plan/reframe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "plan/view.h"
#include "recipe/decimal.h"
#include "recipe/doubtful_angles.h"

namespace chaosmap {
namespace {

using physics::F64x2;

constexpr double slack = 1e-3;  ///< In samples.

double pitch_of(const PlaneAxis& axis) { return axis.width.hi / axis.count; }

bool suits_a_span(const Recipe& recipe, const PlaneAxis& x, const PlaneAxis& y) {
  const bool is_square = std::abs(pitch_of(x) / pitch_of(y) - 1) * y.count < slack;
  return is_square && !x.logarithmic && !y.logarithmic &&
         (recipe.applies("span") || (x.angle && y.angle));
}

PlaneAxis part_of(PlaneAxis axis, const Range& shares) {
  const F64x2 middle = (F64x2(shares.lo) + F64x2(shares.hi) - F64x2(1)) * F64x2(0.5);
  axis.center = wide_of(fma(middle, F64x2(axis.width), F64x2(axis.center)));
  axis.width = wide_of(F64x2(axis.width) * (F64x2(shares.hi) - F64x2(shares.lo)));
  return axis;
}

}  // namespace

Point parse_pixel(const std::string& pixel, Size size) {
  const auto [x, y] =
      parse_point(canonical_value({.name = "pixel", .kind = Setting::Kind::point}, pixel));
  const auto fits = [](double index, int count) {
    return index >= 0 && index < count && index == std::floor(index);
  };
  if (!fits(x, size.width) || !fits(y, size.height)) {
    throw InvalidSetting("pixel", pixel,
                         fmt::format("must be whole numbers from 0,0 at the top left to {},{}",
                                     size.width - 1, size.height - 1));
  }
  return {x, y};
}

std::string coordinate_text(const PlaneAxis& axis, double share, double samples) {
  const Wide value = physics::value_at(axis, F64x2(share) - F64x2(0.5));
  const double pitch = pitch_of(axis) * (axis.logarithmic ? value.hi : 1);
  if (std::abs(value.hi) <= samples * pitch) return "0";
  return Decimal(value).roundest(samples * pitch).text();
}

std::string range_text(const PlaneAxis& axis) {
  return fmt::format("{}:{}", coordinate_text(axis, 0, slack), coordinate_text(axis, 1, slack));
}

Recipe with_axes(Recipe recipe, const PlaneAxis& x, const PlaneAxis& y) {
  Recipe window = recipe.blank();
  if (suits_a_span(recipe, x, y)) {
    window.set("center", fmt::format("{},{}", coordinate_text(x, 0.5, slack / 2),
                                     coordinate_text(y, 0.5, slack / 2)));
    const int longer_side = std::max(x.count, y.count);
    window.set("span", Decimal(x.width).roundest(slack * x.width.hi / longer_side).text());
  } else {
    window.set("x-range", range_text(x));
    window.set("y-range", range_text(y));
  }
  recipe.override_with(window);
  return recipe;
}

Recipe reframed(Recipe recipe, const Subwindow& frame) {
  const Plane plane = plane_of(recipe);
  const Recipe before = recipe;
  recipe = with_axes(std::move(recipe), part_of(plane.x, frame.x), part_of(plane.y, frame.y));
  return with_radians_marked(std::move(recipe), before, before.blank());
}

}  // namespace chaosmap
