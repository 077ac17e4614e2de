#include "frontends/explorer/crossings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/errors.h"
#include "features/section/section.h"
#include "frontends/explorer/json.h"
#include "frontends/explorer/query.h"
#include "frontends/explorer/start.h"
#include "frontends/explorer/window.h"
#include "recipe/number.h"
#include "system/energy.h"
#include "system/lagrangian/model.h"

namespace chaosmap::explorer {
namespace {

constexpr std::size_t most_crossings = 5000;

bool is_on_energy_surface(const MapPlan& plan) {
  return plan.experiment.state_size == 4 && plan.recipe.schema()->lookup("energy") != nullptr &&
         plan.recipe.applies("energy") && plan.system->traits().conserves_energy();
}

/// The start alone, followed for about a thousand swings, or fewer of a costly system.
Recipe orbit_recipe(const MapPlan& plan, const std::string& start) {
  const Recipe& view = plan.recipe;
  const WidePoint point = parse_start(view, start);
  const double cost = plan.system->model()->cost(plan.experiment).time;
  const double step = std::isfinite(plan.natural_step) ? plan.natural_step : plan.experiment.dt;
  Recipe changes = view.blank();
  changes.set(view.on_axis("x").name, format_wide(point.x));
  changes.set(view.on_axis("y").name, format_wide(point.y));
  changes.set("t-max", fmt::format("{:.1g}", 2e5 * step * std::min(8 / cost, 1.0)));
  changes.set("transient", "0");
  changes.set("integrator", "rk8");
  changes.set("dt", "auto");
  changes.set("precision", "auto");
  Recipe orbit = view;
  orbit.override_with(changes);
  return orbit;
}

/// An angle takes the turn that is nearest to the middle of the view.
double share_of_dot(const PlaneAxis& axis, double value) {
  if (axis.angle && !axis.logarithmic)
    value = axis.center.hi + std::remainder(value - axis.center.hi, 2 * std::numbers::pi);
  return share_along(axis, {value});
}

}  // namespace

std::optional<std::string> surface_of(const MapPlan& plan) {
  const Recipe& recipe = plan.recipe;
  const std::int32_t count = plan.experiment.state_size / 2;
  const auto [coordinate, rate] = std::minmax(plan.plane.x.quantity, plan.plane.y.quantity);
  if (coordinate >= count || rate != coordinate + count) return std::nullopt;
  const SystemTable* const table = recipe.schema()->table();
  if (count == 1 && table != nullptr && table->period && plan.system->traits().driven)
    return "period";
  if (!is_on_energy_surface(plan)) return std::nullopt;
  const Setting& other = source_of(recipe, RecipeUse::of_map(recipe), 1 - coordinate);
  if (recipe.is_formula(other.name)) return std::nullopt;
  return fmt::format("{}={}", other.plain_name(), recipe.text(other.name));
}

Fields turn_to_section(const MapPlan& plan) {
  if (!is_on_energy_surface(plan) || surface_of(plan)) return {};
  const auto readout = plan.system->readout(plan.experiment, plan.starts({0, 0, 1, 1}));
  if (readout->surfaces.empty()) return {};
  const auto [coordinate, x, y] = readout->surfaces.front();
  const Setting& fixed = plan.recipe.schema()->find_own_first(coordinate);
  return {{"set.x", std::string(x)},
          {"set.y", std::string(y)},
          {fmt::format("{}{}", change_prefix, field_of(fixed)), "0"},
          {"set.solve", ""},
          {"home", "1"}};
}

std::string crossings_of(const MapPlan& plan, const std::string& start, Backend& backend,
                         Progress& progress) {
  const std::optional<std::string> surface = surface_of(plan);
  if (!surface) {
    throw BadInput(
        "orbits do not cross this plane; fix the energy, and put a coordinate on one axis and its "
        "rate or momentum on the other");
  }
  const std::string axes = fmt::format("{},{}", plan.recipe.text("x"), plan.recipe.text("y"));
  Section section(orbit_recipe(plan, start), {.at = surface, .show = axes});
  HeldSection held;
  const SectionReport report = section.run(std::array{&backend}, progress, &held);
  held.dots.resize(std::min(held.dots.size(), most_crossings));

  Json points = Json::array();
  for (const Point& dot : held.dots) {
    points.push_back({share_of_dot(plan.plane.x, dot.x), share_of_dot(plan.plane.y, dot.y)});
  }
  const SectionPlan& orbit = section.plan();
  std::string note =
      fmt::format("{} crossings {}, in {:g} s", points.size(), orbit.where, orbit.experiment.t_max);
  if (!report.failures.empty())
    note = fmt::format("{} crossings, until the orbit ran away", points.size());
  return text_of({{"points", points}, {"note", note}});
}

}  // namespace chaosmap::explorer
