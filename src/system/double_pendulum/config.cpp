// From a recipe to what the kernels need, with the refusals that only a pendulum has.

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "base/errors.h"
#include "system/double_pendulum/double_pendulum.h"
#include "system/energy.h"

namespace chaosmap::double_pendulum {
namespace {

[[noreturn]] void refuse(const Recipe& recipe, std::string_view name, std::string_view advice) {
  const std::string source = recipe.source_of(name);
  throw InvalidSetting(source, recipe.text(source), advice);
}

/// Past this, f32 could not hold the equations' coefficients.
void check_ratio(const Recipe& recipe, const Start& start, std::string_view upper,
                 std::string_view lower) {
  constexpr double limit = 1e6;
  const auto value = [&](std::string_view name) {
    return start[recipe.setting(name).quantity.index].hi;
  };
  const double ratio = value(upper) / value(lower);
  if (ratio <= limit && ratio >= 1 / limit) return;
  if (!recipe.has(recipe.source_of(upper))) std::swap(upper, lower);
  refuse(recipe, upper,
         fmt::format("must be within a factor of a million of {}, which is {:g}", lower,
                     value(lower)));
}

std::string_view why_no_tensions(Model model) {
  switch (model) {
    case Model::rods: return "the force in a heavy rod changes along it";
    case Model::tutorial: return "the tutorial's motion has no forces behind it";
    case Model::point: break;
  }
  return "friction bends the arms, as no string could be bent";
}

void check_forces(const Recipe& recipe, const PendulumConfig& config, MapKind map) {
  const bool forced = config.driven || config.damped;
  if (forced && config.model == Model::tutorial) {
    refuse(recipe, config.damped ? "damping" : "drive-frequency",
           "the tutorial's equations have no drive or friction; use --model point");
  }
  if (map == MapKind::tension && !has_tensions(config)) {
    throw InvalidSetting("map", "tension",
                         fmt::format("is defined only for --model point without damping: {}",
                                     why_no_tensions(config.model)));
  }
}

RateKind kind_of(const Setting& rate) {
  if (rate.name == "p1") return RateKind::p1;
  if (rate.name == "p-theta") return RateKind::p_theta;
  if (rate.name == "beta") return RateKind::beta;
  if (rate.name == "omega2") return RateKind::omega2;
  return rate.name == "alpha" ? RateKind::alpha : RateKind::p2;
}

StartRates rates_of(const Recipe& recipe, const RecipeUse& use) {
  const Setting& upper = source_of(recipe, use, Q::alpha);
  const Setting& lower = source_of(recipe, use, Q::lower_rate);
  if ((upper.name == "p1" && lower.name == "p-phi") ||
      (upper.name == "p-theta" && lower.name == "p2")) {
    throw BadInput(fmt::format(
        "{} cannot go with {}, as they belong to different coordinates; give p1 and p2, or else "
        "p-theta and p-phi",
        upper.name, lower.name));
  }
  StartRates rates{.upper = kind_of(upper), .lower = kind_of(lower)};
  if (const Setting* solved = solved_rate(recipe, use)) {
    rates.by_energy = true;
    rates.solved = kind_of(*solved);
    // p1 goes with the lower arm's absolute angle, and so with its absolute rate.
    if (recipe.is_auto("solve") && rates.upper == RateKind::p1) rates.solved = RateKind::omega2;
  }
  return rates;
}

PlainGrid grid_of(const Recipe& recipe, const PendulumConfig& config, const Plane& plane) {
  PlainGrid grid{.origin = physics::stated_phase_point<double>(config, config.angles_and_rates)};
  if (recipe.applies("span")) {
    const Size size = recipe.size("size");
    const Point center = recipe.point("center");
    const double span = recipe.number("span");
    grid.x = {.center = center.x, .width = span};
    grid.y = {.center = center.y, .width = span * (static_cast<double>(size.height) / size.width)};
  } else {
    const auto between = [](const Range& edges) {
      return PlainGrid::Axis{.center = (edges.lo + edges.hi) / 2, .width = edges.hi - edges.lo};
    };
    grid.x = between(recipe.range("x-range"));
    grid.y = between(recipe.range("y-range"));
  }

  const auto direction_of = [&](const PlaneAxis& axis) {
    Start unit(Q::count);
    unit[axis.quantity] = {1};
    return physics::stated_phase_point<double>(config, unit);
  };
  grid.x.direction = direction_of(plane.x);
  grid.y.direction = direction_of(plane.y);
  grid.origin.derived_from =
      (plane.x.angle ? grid.x.width : 0) + (plane.y.angle ? grid.y.width : 0);
  return grid;
}

/// An array's angles count as upright within the same rounding as those of a map of a whole turn.
double angular_extent(const Recipe& recipe, const Scope& scope) {
  if (scope.plane != nullptr) {
    const auto width = [](const PlaneAxis& a) {
      return a.angle && !a.logarithmic ? a.width.hi : 0;
    };
    return width(scope.plane->x) + width(scope.plane->y);
  }
  const auto is_angle = [&](const std::string& name) { return recipe.setting(name).is_angle(); };
  return 2 * std::numbers::pi *
         static_cast<double>(std::ranges::count_if(scope.use.varied, is_angle));
}

/// The plain kernels have one set of coefficients, gravity alone, and linear axes.
bool suits_plain_kernels(const Recipe& recipe, const Scope& scope, const PendulumConfig& config) {
  const auto is_parameter = [&](const std::string& name) {
    return recipe.setting(name).quantity.role == Quantity::Role::parameter;
  };
  const Plane* const plane = scope.plane;
  const PendulumExperiment asked{{.map = scope.map, .labels_event = scope.labels_event}, config};
  return asked.has_plain_observer() && config.model != Model::tutorial && !config.driven &&
         !config.damped && std::ranges::none_of(scope.use.varied, is_parameter) &&
         (plane == nullptr || (!plane->x.logarithmic && !plane->y.logarithmic));
}

}  // namespace

void require_lagrangian(const PendulumConfig& config, std::string_view what) {
  if (config.model != Model::tutorial) return;
  throw InvalidSetting("model", "tutorial",
                       fmt::format("has no Lagrangian, and {} needs one; use --model point", what));
}

bool has_tensions(const PendulumConfig& config) {
  return config.model == Model::point && !config.damped;
}

bool is_ever_nonzero(std::span<const Start> corners, std::int32_t quantity) {
  return std::ranges::any_of(corners, [&](const Start& start) { return start[quantity].hi != 0; });
}

PendulumConfig config_of(const Recipe& recipe, const Scope& scope) {
  for (const Start& corner : scope.corners) {
    check_ratio(recipe, corner, "m1", "m2");
    check_ratio(recipe, corner, "l1", "l2");
  }
  const auto ever = [&](std::int32_t quantity) { return is_ever_nonzero(scope.corners, quantity); };
  PendulumConfig config{
      .model = recipe.choice<Model>("model"),
      .flip = recipe.choice<FlipRule>("flip"),
      .driven = ever(Q::drive_frequency) && (ever(Q::drive_x) || ever(Q::drive_y)),
      .damped = ever(Q::damping),
      .absolute_angle = recipe.has("theta2") || scope.use.varies("theta2"),
      .rates = rates_of(recipe, scope.use),
      .derived_from = angular_extent(recipe, scope)};
  check_forces(recipe, config, scope.map);
  if (config.rates.need_solving()) require_lagrangian(config, "a start by energy or momentum");

  const auto number = [&](std::string_view name) { return recipe.number(name); };
  config.suits_plain_kernels = suits_plain_kernels(recipe, scope, config);
  config.lagrangian = coefficients_of(
      config.model, {number("m1"), number("m2"), number("l1"), number("l2"), number("g")});
  config.angles_and_rates = {
      Wide{number("theta")}, Wide{number(config.absolute_angle ? "theta2" : "phi")},
      Wide{number("alpha")},
      Wide{number(config.rates.lower == RateKind::omega2 ? "omega2" : "beta")}};
  if (scope.plane != nullptr) config.grid = grid_of(recipe, config, *scope.plane);
  return config;
}

}  // namespace chaosmap::double_pendulum
