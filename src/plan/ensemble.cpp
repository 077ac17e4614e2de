#include "plan/ensemble.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

#include "base/errors.h"
#include "plan/cost.h"
#include "plan/input_warnings.h"
#include "plan/maps.h"
#include "plan/plan.h"
#include "plan/precision.h"
#include "plan/quantities.h"
#include "plan/spread.h"
#include "plan/view.h"

namespace chaosmap {
namespace {

using Column = Ensemble::Column;

/// Refuses a value in the words that it would get as a setting of its own.
Range checked_extent(const Setting& setting, std::span<const double> values) {
  const double first = values.empty() ? parse_number(setting.default_text) : values.front();
  Range extent{first, first};
  for (const double& value : values) {
    extent = {std::min(extent.lo, value), std::max(extent.hi, value)};
    if (value >= setting.limits.least && value <= setting.limits.most) continue;
    if (value == 0 && setting.limits.or_zero) continue;
    try {
      canonical_value(setting, fmt::to_string(value));
    } catch (const InvalidSetting& error) {
      throw BadInput(fmt::format("{} (pendulum {})", error.what(), &value - values.data()));
    }
  }
  return extent;
}

Column column_of(const SettingValues& array) {
  const Setting& setting = find_setting(array.name);
  if (std::ranges::count(quantity_names(), setting.name, &QuantityName::setting) == 0) {
    throw BadInput(fmt::format(
        "{} must be one value for all the pendulums; only what can be an axis can be an array",
        setting.name));
  }
  return {&setting,        quantity_named(setting.name).quantity,
          array.values,    checked_extent(setting, array.values),
          array.own_count, array.has_angle_unit};
}

std::vector<Column> columns_of(std::span<const SettingValues> arrays) {
  std::vector<Column> columns;
  for (const SettingValues& array : arrays) {
    const Column column = column_of(array);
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

std::vector<std::string> names_of(std::span<const Column> columns) {
  std::vector<std::string> names;
  for (const Column& column : columns) names.emplace_back(column.setting->name);
  return names;
}

/// A recipe for each corner of the box that holds the pendulums. Nothing that `auto` resolves
/// depends on the angles, so those are not sides of it.
std::vector<Recipe> corner_recipes(const Request& request, std::span<const Column> columns) {
  std::vector<Request> corners{request};
  for (const Column& column : columns) {
    std::vector ends{column.extent.hi};
    if (!is_angle(column.quantity)) ends.push_back(column.extent.lo);
    for (const Request& corner : std::exchange(corners, {})) {
      for (const double end : ends) {
        const std::string text = fmt::format("{}{}", end, column.has_angle_unit ? "rad" : "");
        corners.emplace_back(corner).overrides.set(column.setting->name, text);
      }
    }
  }
  std::vector<Recipe> recipes;
  recipes.reserve(corners.size());
  for (const Request& corner : corners) {
    // What `auto` became for a map need not suit these pendulums.
    recipes.emplace_back(corner.recipe()).set_resolved_for("");
  }
  return recipes;
}

}  // namespace

Ensemble::Ensemble(const Request& request, std::span<const SettingValues> arrays)
    : columns_(columns_of(arrays)), size_(arrays.empty() ? 1 : std::ssize(arrays.front().values)) {
  const std::vector<Recipe> recipes = corner_recipes(request, columns_);
  Recipe recipe = recipes.front();
  const MapTraits& map = traits_of(recipe.text("map"));
  for (const Recipe& corner : recipes) corners_.push_back(setup_of(corner));
  fixed_ = corners_.front();
  fixed_start_ = {recipe.number("theta"), recipe.number(fixed_.absolute_angle ? "theta2" : "phi"),
                  recipe.number("alpha"), recipe.number(fixed_.absolute_rate ? "omega2" : "beta")};
  // An array's angles count as upright within the same rounding as those of a map of a whole turn.
  for (const Column& column : columns_) {
    if (is_angle(column.quantity)) fixed_.derived_from += 2 * std::numbers::pi;
  }

  // Each corner is checked apart, so that a refusal quotes the values that are to blame. No
  // pendulum need be in a corner, so their steps do not count.
  for (Recipe corner : recipes) {
    experiment_ = resolve_experiment(corner, map.kind, std::array{setup_of(corner)}, Agility());
  }
  agility_ = quickest(experiment_);
  experiment_ = resolve_experiment(recipe, map.kind, corners_, agility_);

  const Spread spread{columns_, corners_, size_};
  const double floor = automatic_floor(map.kind, corners_);
  experiment_.precision = automatic_precision(experiment_, spread);
  const bool starts_fit_f32 = experiment_.precision == Precision::f32;
  if (recipe.is_auto("precision")) {
    experiment_.precision = piloted_precision(experiment_, population(floor));
  }
  experiment_.precision = resolve_precision(recipe, experiment_.precision);
  if (map.has_twin) check_twin(recipe, experiment_);
  ladder_ = resolve_ladder(recipe, experiment_, {agility_, floor, is_plain(), starts_fit_f32});
  warnings_ = input_warnings(recipe, experiment_, agility_, names_of(columns_));
  for (auto warning : {precision_shortfall(experiment_, spread), long_step(experiment_, agility_),
                       idle_drive(corners_)}) {
    if (warning) warnings_.push_back(std::move(*warning));
  }

  std::vector<CostFactor> factors = cost_factors(recipe, experiment_, corners_);
  factors.push_back(count_factor("the arrays' shape", static_cast<double>(size_)));
  chief_cost_ = chaosmap::chief_cost(factors);
}

/// Starts that share an energy, say, fill only a shell of their box, far from its corners.
Agility Ensemble::quickest(const Experiment& experiment) const {
  const auto varies = [&](bool (*kind)(Quantity)) {
    return std::ranges::any_of(columns_, kind, &Column::quantity);
  };
  if (size_ == 0 || !varies([](Quantity q) { return !is_angle(q); })) return {experiment, corners_};
  // Fixed rates, or a lone array, get the step of a map or of one start, which ignores the angles.
  const bool rates_vary = varies([](Quantity q) { return is_start_value(q) && !is_angle(q); });
  const auto angles =
      rates_vary && columns_.size() > 1 ? Agility::Angles::own : Agility::Angles::any;
  Agility quickest;
  for (std::int64_t i = 0; i < size_; ++i) {
    quickest.rate = std::max(quickest.rate, Agility(experiment, std::array{setup(i)}, angles).rate);
  }
  return quickest;
}

Population Ensemble::population(double floor) const {
  // A stride near the golden section, with no factor in common with the size, spreads any first
  // few members evenly and comes to each once.
  auto stride = static_cast<std::int64_t>(static_cast<double>(size_) / std::numbers::phi);
  while (size_ > 0 && std::gcd(stride, size_) != 1) ++stride;
  return {size_, [this, stride](std::int64_t i) { return setup(i * stride % size_); }, is_plain(),
          floor};
}

bool Ensemble::is_plain() const {
  const auto is_of_start = [](const Column& column) { return is_start_value(column.quantity); };
  return experiment_.is_plain() && std::ranges::all_of(columns_, is_of_start);
}

PhasePoint Ensemble::start(std::int64_t index) const {
  std::array values = fixed_start_;
  for (const Column& column : columns_) {
    values.at(static_cast<std::size_t>(column.quantity)) = column.values[index];
  }
  const auto [theta, angle, alpha, rate] = values;
  return {.theta = theta,
          .theta2 = fixed_.absolute_angle ? angle : theta + angle,
          .w1 = alpha,
          .w2 = fixed_.absolute_rate ? rate : alpha + rate,
          .derived_from = fixed_.derived_from};
}

Setup Ensemble::setup(std::int64_t index) const {
  Setup setup = fixed_;
  for (const Column& column : columns_) setup[column.quantity] = {column.values[index]};
  return setup;
}

}  // namespace chaosmap
