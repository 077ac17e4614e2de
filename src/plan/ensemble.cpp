#include "plan/ensemble.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <set>
#include <utility>

#include "base/errors.h"
#include "recipe/number.h"

namespace chaosmap {
namespace {

using Column = Ensemble::Column;

/// Refuses a value in the words that it would get as a setting of its own.
Range checked_extent(const Schema& schema, const Setting& setting, std::span<const double> values) {
  const double first =
      values.empty() ? schema.default_start()[setting.quantity.index].hi : values.front();
  Range extent{first, first};
  for (const double& value : values) {
    extent = {std::min(extent.lo, value), std::max(extent.hi, value)};
    if (value >= setting.limits.least && value <= setting.limits.most) continue;
    if (value == 0 && setting.limits.or_zero) continue;
    try {
      canonical_value(setting, fmt::to_string(value));
    } catch (const InvalidSetting& error) {
      throw BadInput(fmt::format("{} ({} {})", error.what(), schema.system().start_noun,
                                 &value - values.data()));
    }
  }
  return extent;
}

Column column_of(const Schema& schema, const SettingValues& array) {
  const Setting& setting = schema.find_own_first(array.name);
  if (!setting.is_quantity()) {
    throw BadInput(fmt::format(
        "{} must be one value for all the {}s; only what can be an axis can be an array",
        setting.name, schema.system().start_noun));
  }
  return {array, &setting, checked_extent(schema, setting, array.values)};
}

std::vector<Column> columns_of(const Schema& schema, std::span<const SettingValues> arrays) {
  std::vector<Column> columns;
  for (const SettingValues& array : arrays) {
    const Column column = column_of(schema, array);
    if (std::ranges::count(columns, column.setting, &Column::setting) > 0) {
      throw BadInput(fmt::format("{} is given twice; keep one", column.setting->name));
    }
    if (array.values.size() != arrays.front().values.size()) {
      throw BadInput(fmt::format("{} has {} values, but {} has {}; give as many of each",
                                 array.name, array.values.size(), arrays.front().name,
                                 arrays.front().values.size()));
    }
    columns.push_back(column);
  }
  return columns;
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
  Ensemble ensemble{columns_of(schema, arrays), arrays.empty() ? 1 : std::ssize(arrays[0].values)};
  const std::vector<Recipe> recipes = corner_recipes(base, overrides, ensemble.columns);
  const MapKind map = recipes.front().map();
  Scope scope{.map = map, .use = {.finds_flips = RecipeUse::of_map(recipes.front()).finds_flips}};
  for (const Column& column : ensemble.columns) scope.use.varied.emplace_back(column.setting->name);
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
  for (std::int64_t i = 0; i < std::min(ensemble.size, Scope::sample_size); ++i) {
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
  return {resolve(recipes.front(), scope, policy), ensemble};
}

}  // namespace chaosmap
