#include "frontends/explorer/start.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "plan/view.h"
#include "recipe/number.h"

namespace chaosmap::explorer {

std::string start_text(const MapPlan& plan, Point shares) {
  const auto index = [](const PlaneAxis& axis, double share) {
    return std::clamp(static_cast<std::int32_t>(share * axis.count), 0, axis.count - 1);
  };
  const Plane& plane = plan.plane;
  const std::int32_t column = index(plane.x, shares.x);
  const std::int32_t up = index(plane.y, shares.y);
  if (plan.experiment.precision == Precision::f64x2) {
    return fmt::format("{},{}", format_wide(physics::sample_value(plane.x, column)),
                       format_wide(physics::sample_value(plane.y, up)));
  }
  const auto [x, y] = plan.system->sample_center(plan.experiment, plane,
                                                 {.row = plane.y.count - 1 - up, .column = column});
  return fmt::format("{},{}", x, y);
}

WidePoint parse_start(const Recipe& recipe, const std::string& text) {
  const std::string point =
      canonical_value({.name = "start", .kind = Setting::Kind::point, .on_an_axis = true}, text);
  check_units_of_point(recipe, "start", point);
  const WidePoint start = parse_wide_point(point);
  for (const auto& [axis, value] : {std::pair("x", start.x.hi), {"y", start.y.hi}}) {
    const Setting& quantity = recipe.on_axis(axis);
    const auto [least, most, or_zero] = quantity.limits;
    if (value >= (or_zero ? 0 : least) && value <= most) continue;
    throw InvalidSetting("start", text,
                         fmt::format("must have {} from {:g} to {:g}", quantity.plain_name(),
                                     or_zero ? 0 : least, most));
  }
  return start;
}

}  // namespace chaosmap::explorer
