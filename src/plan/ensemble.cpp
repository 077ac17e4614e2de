#include "plan/ensemble.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "base/errors.h"
#include "recipe/number.h"

namespace chaosmap {
namespace {

using Column = Ensemble::Column;

std::vector<bool> gaps_in(std::span<const SettingValues> arrays) {
  std::vector<bool> is_gap(arrays.empty() ? 1 : arrays.front().values.size());
  for (const SettingValues& array : arrays) {
    if (array.values.size() != is_gap.size()) {
      throw BadInput(fmt::format("{} has {} values, but {} has {}; give as many of each",
                                 array.name, array.values.size(), arrays.front().name,
                                 is_gap.size()));
    }
    for (std::size_t i = 0; i < is_gap.size(); ++i) {
      if (std::isnan(array.values[i])) is_gap[i] = true;
    }
  }
  return is_gap;
}

/// Refuses a value in the words that it would get as a setting of its own.
void check_value(const Schema& schema, const Setting& setting, double value, std::size_t place) {
  if (value >= setting.limits.least && value <= setting.limits.most) return;
  if (value == 0 && setting.limits.or_zero) return;
  try {
    canonical_value(setting, fmt::to_string(value));
  } catch (const InvalidSetting& error) {
    throw BadInput(fmt::format("{} ({} {})", error.what(), schema.system().start_noun, place));
  }
}

Column column_of(const Schema& schema, const SettingValues& array, const Ensemble& ensemble) {
  const Setting& setting = schema.find_own_first(array.name);
  if (!setting.is_quantity()) {
    throw BadInput(fmt::format(
        "{} must be one value for all the {}s; only what can be an axis can be an array",
        setting.name, schema.system().start_noun));
  }
  const bool has_gaps = ensemble.size < std::ssize(array.values);
  std::vector<double> kept;
  for (std::size_t i = 0; i < array.values.size(); ++i) {
    if (ensemble.is_gap[i]) continue;
    check_value(schema, setting, array.values[i], i);
    if (has_gaps) kept.push_back(array.values[i]);
  }

  const double usual = schema.default_start()[setting.quantity.index].hi;
  Column column{array, &setting, {usual, usual}};
  if (has_gaps) {
    column.copy = std::make_shared<const std::vector<double>>(std::move(kept));
    column.values = *column.copy;
  }
  if (!column.values.empty()) {
    const auto [least, greatest] = std::ranges::minmax(column.values);
    column.extent = {least, greatest};
  }
  return column;
}

/// Checks the arrays and takes out their gaps. `fixed` is left for the caller to set.
Ensemble ensemble_of(const Schema& schema, std::span<const SettingValues> arrays) {
  Ensemble ensemble{.is_gap = gaps_in(arrays)};
  ensemble.size = std::count(ensemble.is_gap.begin(), ensemble.is_gap.end(), false);
  for (const SettingValues& array : arrays) {
    const Column column = column_of(schema, array, ensemble);
    if (std::ranges::count(ensemble.columns, column.setting, &Column::setting) > 0) {
      throw BadInput(fmt::format("{} is given twice; keep one", column.setting->name));
    }
    ensemble.columns.push_back(column);
  }
  return ensemble;
}

/// A recipe for each corner of the box that holds the starts, or if they may not fill one, only for
/// the first corner. Nothing that `auto` resolves depends on the angles, so those are not sides.
std::vector<Recipe> corner_recipes(const Recipe& base, const Recipe& overrides,
                                   std::span<const Column> columns) {
  std::vector<Recipe> corners{overrides};
  for (const Column& column : columns) {
    std::vector ends{column.extent.hi};
    if (base.schema()->system().starts_fill_a_box && !column.setting->is_angle())
      ends.push_back(column.extent.lo);
    for (const Recipe& corner : std::exchange(corners, {})) {
      for (const double end : ends) {
        const std::string text = fmt::format("{}{}", end, column.has_angle_unit ? "rad" : "");
        corners.emplace_back(corner).set(column.setting->name, text);
      }
    }
  }
  for (Recipe& corner : corners) {
    const Recipe own = std::exchange(corner, base);
    corner.override_with(own);
    corner.set_resolved_for("");  // What `auto` became for a map need not suit these starts.
  }
  return corners;
}

/// A map's attractors, and so its labels, stand for any starts of the very same system.
void keep_attractors(const Recipe& base, const RecipeUse& use, Recipe& recipe) {
  const std::optional<std::string> attractors = base.resolved("attractors");
  const auto changes_the_system = [&](const Setting& row) {
    return row.group != "Start" &&
           (use.varies(row.name) || recipe.text(row.name) != base.text(row.name));
  };
  if (attractors && recipe.is_auto("attractors") &&
      std::ranges::none_of(base.schema()->system().settings, changes_the_system)) {
    recipe = recipe.with("attractors", *attractors);
  }
}

/// The starts that have the least and the greatest value of each array.
std::vector<Start> outermost_starts(const Ensemble& ensemble) {
  std::set<std::int64_t> indices;
  for (const Column& column : ensemble.columns) {
    const auto [least, greatest] = std::ranges::minmax_element(column.values);
    indices.insert({least - column.values.begin(), greatest - column.values.begin()});
  }
  std::vector<Start> starts;
  starts.reserve(indices.size());
  for (const std::int64_t index : indices) starts.push_back(ensemble.start(index));
  return starts;
}

/// Tries every start, as the corners of their box may be far from any, as when all share an energy.
double least_natural_step(const System& system, const Ensemble& ensemble) {
  const auto is_rate = [](const Column& c) {
    return c.setting->quantity.role == Quantity::Role::rate;
  };
  // Fixed rates, or a lone array, get the step of a map or of one start, which ignores the angles.
  const bool own = ensemble.columns.size() > 1 && std::ranges::any_of(ensemble.columns, is_rate);
  double step = HUGE_VAL;
  for (std::int64_t i = 0; i < ensemble.size; ++i) {
    step = std::min(step, system.natural_step(ensemble.start(i), own ? Angles::own : Angles::any));
  }
  return step;
}

Population population_of(const Ensemble& ensemble) {
  // A stride near the golden section, with no factor in common with the size, spreads any first
  // few members evenly and comes to each once.
  const std::int64_t size = ensemble.size;
  auto stride = static_cast<std::int64_t>(static_cast<double>(size) / std::numbers::phi);
  while (size > 0 && std::gcd(stride, size) != 1) ++stride;
  return {size, ensemble.table(0, 0), [&ensemble, stride](std::int64_t i) {
            return ensemble.start(i * stride % ensemble.size);
          }};
}

}  // namespace

Start Ensemble::start(std::int64_t index) const {
  Start start = fixed;
  for (const Column& c : columns) start[c.setting->quantity.index] = {c.values[index]};
  return start;
}

StartTable Ensemble::table(std::int64_t first, std::int64_t count) const {
  StartTable table{.fixed = fixed, .count = count};
  for (const Column& column : columns) table.quantities.push_back(column.setting->quantity.index);
  table.rows.reserve(count * columns.size());
  for (std::int64_t i = first; i < first + count; ++i) {
    for (const Column& column : columns) table.rows.push_back({column.values[i]});
  }
  return table;
}

EnsemblePlan plan_ensemble(const Recipe& base, const Recipe& overrides,
                           std::span<const SettingValues> arrays) {
  const Schema& schema = *base.schema();
  Ensemble ensemble = ensemble_of(schema, arrays);
  std::vector<Recipe> recipes = corner_recipes(base, overrides, ensemble.columns);
  const MapKind map = recipes.front().map();
  Scope scope{.map = map, .use = {.finds_flips = RecipeUse::of_map(recipes.front()).finds_flips}};
  for (const Column& column : ensemble.columns) scope.use.varied.emplace_back(column.setting->name);
  if (map == MapKind::basin) keep_attractors(base, scope.use, recipes.front());
  ensemble.fixed = start_of(recipes.front());
  if (schema.system().starts_fill_a_box) {
    for (const Recipe& corner : recipes) {
      scope.corners.push_back(start_of(corner));
      // Each corner is checked apart, so that a refusal quotes the values that are to blame.
      schema.system().make(corner, {.map = map, .corners = {scope.corners.back()}});
    }
  } else {
    const bool varies = ensemble.size > 0 && !arrays.empty();
    scope.corners = varies ? outermost_starts(ensemble) : std::vector(1, ensemble.fixed);
  }
  const Population population = population_of(ensemble);
  // Of starts that are given by their energy, most may be forbidden.
  const bool by_energy = schema.lookup("energy") != nullptr && recipes.front().has("energy");
  const std::int64_t sample_size = Scope::sample_size * (by_energy ? 16 : 1);
  for (std::int64_t i = 0; i < std::min(ensemble.size, sample_size); ++i) {
    scope.sample.push_back(population.member(i));
  }

  Policy policy{
      .spacing_shortfall = [&](const Plan& plan) { return spread_shortfall(plan, ensemble); },
      .pilot = population,
      .has_ladder = true};
  if (ensemble.size > 0 && recipes.size() > 1) {
    policy.natural_step = [&](const System& system) {
      return least_natural_step(system, ensemble);
    };
  }
  return {resolve(recipes.front(), scope, policy), std::move(ensemble)};
}

}  // namespace chaosmap
