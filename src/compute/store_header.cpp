#include "compute/store_header.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "base/digest.h"
#include "base/errors.h"
#include "compute/tile.h"
#include "cpu/cpu_backend.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

StoreAxis axis_of(const Setting& setting, const PlaneAxis& axis, bool downwards) {
  StoreAxis labels{.name = std::string(setting.plain_name()), .units = std::string(setting.unit)};
  std::ranges::replace(labels.name, '-', '_');
  // A system's names are its author's, and may be those of the store's other arrays.
  constexpr std::array<std::string_view, 4> taken{"values", "status", "confirmed", "times"};
  const std::string_view stem =
      std::string_view(labels.name).substr(0, labels.name.find_last_not_of('_') + 1);
  if (std::ranges::count(taken, stem) > 0 || stem.ends_with("_rest")) labels.name += '_';
  for (std::int32_t i = 0; i < axis.count; ++i) {
    const std::int32_t index = downwards ? axis.count - 1 - i : i;
    labels.coordinates.push_back(physics::sample_value(axis, index));
  }
  return labels;
}

/// What the setting came to, or nothing if it is on an axis or has a rival in its place.
std::string effective(const Recipe& recipe, const Setting& setting) {
  if (!recipe.applies(setting.name)) return "";
  return recipe.resolved(setting.name).value_or(recipe.text(setting.name));
}

/// Whether two texts are one value, such as 30 and 3e1, to the last bit of every precision.
bool mean_the_same(const Setting& setting, const std::string& a, const std::string& b) {
  if (a == b) return true;
  if (a.empty() || b.empty() || a == "auto" || b == "auto") return false;
  if (setting.is_formula(a) || setting.is_formula(b)) return false;
  const auto numbers = [](std::string text) {
    std::vector<std::pair<double, Wide>> parsed;
    for (text += ':'; !text.empty(); text.erase(0, text.find_first_of(":,") + 1)) {
      const std::string part = text.substr(0, text.find_first_of(":,"));
      parsed.emplace_back(parse_number(part), parse_wide(part));
    }
    return parsed;
  };
  using enum Setting::Kind;
  const bool numeric = setting.kind == number || setting.kind == range || setting.kind == point;
  return numeric && numbers(a) == numbers(b);
}

/// Whether the plan's values, or which of them are confirmed, depend on the setting.
bool matters(const Setting& setting, const MapPlan& plan) {
  if (plan.recipe.ignores(setting.name)) return false;
  if (setting.decides == Setting::Decides::checks) return !plan.ladder.refines;
  return setting.decides == Setting::Decides::values;
}

/// A store of labels always has their times, so that it can be shaded later.
Experiment stored_experiment(Experiment experiment) {
  experiment.keeps_times = true;
  return experiment;
}

/// The earliest that can hold the map, so that older releases open all that they could.
int format_for(const MapPlan& plan) {
  return stored_experiment(plan.experiment).channels() > 1 || may_forbid(plan) ? 2 : 1;
}

}  // namespace

std::string Difference::phrase() const {
  const auto or_unused = [](const std::string& text) { return text.empty() ? "unused" : text; };
  return fmt::format("{} is {} there and {} here", setting, or_unused(there), or_unused(here));
}

std::vector<Difference> differences(const Recipe& stored, const MapPlan& plan) {
  std::vector<Difference> found;
  for (const Setting& setting : stored.settings()) {
    if (!matters(setting, plan)) continue;
    // The name must outlive the stored recipe's schema.
    const Difference difference{plan.recipe.setting(setting.name).name, effective(stored, setting),
                                effective(plan.recipe, setting)};
    if (!mean_the_same(setting, difference.there, difference.here)) found.push_back(difference);
  }
  return found;
}

StoreLabels labels_of(const MapPlan& plan) {
  const Recipe& recipe = plan.recipe;
  const MapTraits map = traits_of(plan.experiment.map);
  StoreLabels labels{.x = axis_of(recipe.on_axis("x"), plan.plane.x, false),
                     .y = axis_of(recipe.on_axis("y"), plan.plane.y, true),
                     .long_name = std::string(map.name),
                     .units = std::string(map.unit),
                     .channels = channel_names(plan)};
  if (!labels.channels.empty()) labels.units.clear();  // Each has a unit of its own.
  while (labels.channel_dimension == labels.x.name || labels.channel_dimension == labels.y.name) {
    labels.channel_dimension += '_';
  }
  // Only f64x2 starts from the low words.
  if (plan.experiment.precision != Precision::f64x2) {
    for (Wide& coordinate : labels.x.coordinates) coordinate.lo = 0;
    for (Wide& coordinate : labels.y.coordinates) coordinate.lo = 0;
  }
  return labels;
}

std::string arithmetic_of(const MapPlan& plan, Backend& backend) {
  constexpr int side = 3;
  constexpr int count = side * side;
  const MapPlan sparse = plan.resampled(side, side);

  // No start settles so soon, and the state shows the steps that lead there.
  const MapKind own = plan.experiment.map == MapKind::basin ? MapKind::state : plan.experiment.map;

  std::string found;
  const auto probe = [&](Experiment experiment) {
    experiment.t_max = std::min(experiment.t_max, 300.5 * experiment.dt);
    experiment.transient = std::min(experiment.transient, experiment.t_max / 2);
    experiment.period = std::min(experiment.period, experiment.t_max / 2);
    // The map's own values may all be infinite so soon, but an exponent shows any last bit.
    for (const MapKind map : {own, MapKind::lyapunov}) {
      if (!offers(*plan.recipe.schema(), map)) continue;
      experiment.map = map;
      std::vector<double> values(std::size_t{count} * experiment.channels());
      std::array<Status, count> status{};
      Progress progress;
      backend.run({plan.system->kernels(), experiment, sparse.starts(), values, status}, progress);
      if (progress.cancelled) throw Interrupted();  // A remote rank may be cancelled.
      found += fmt::format("{:a} {:a}\n", experiment.dt, fmt::join(values, " "));
    }
  };
  probe(stored_experiment(plan.experiment));
  for (const Experiment& rung : plan.ladder.rungs) probe(stored_experiment(rung));
  return digest_of(found);
}

Store store_for(const MapPlan& plan, const std::filesystem::path& path) {
  CpuBackend cpu(instruction_sets().front(), 1);
  StoreHeader header{.recipe = format_recipe(plan.recipe),
                     .arithmetic = arithmetic_of(plan, cpu),
                     .width = plan.width(),
                     .height = plan.height(),
                     .single_precision = plan.has_single_values(),
                     .has_confirmed = plan.verifies(),
                     .format = format_for(plan),
                     .channels = stored_experiment(plan.experiment).channels(),
                     .has_times = stored_experiment(plan.experiment).has_times()};
  header.stamp = digest_of(header.recipe + header.arithmetic);
  return Store::open_or_create(path, header, labels_of(plan), [&](const StoreHeader& stored) {
    const auto refuse = [&](const std::string& why) {
      throw InvalidSetting("data", path.string(), why);
    };
    if (!is_for_system(stored.recipe, path.string(), *plan.recipe.schema())) {
      refuse(
          "holds a map of another system; name another store, or go on with this one by giving "
          "it to --recipe");
    }
    std::vector<std::string> phrases;
    bool any_was_given = false;  // Then it would override the store's recipe too.
    for (const Difference& difference :
         differences(parse_recipe(stored.recipe, path.string(), plan.recipe.schema()), plan)) {
      phrases.push_back(difference.phrase());
      any_was_given |= plan.recipe.has(difference.setting);
    }
    if (!phrases.empty()) {
      refuse(fmt::format("holds another map: {}; name another store, or go on with this one by {}",
                         fmt::join(phrases, ", "),
                         any_was_given ? "keeping its settings" : "giving it to --recipe"));
    }
    if (stored.arithmetic != header.arithmetic) {
      refuse(
          fmt::format("was begun by a build whose arithmetic differs ({} there and {} here); "
                      "finish it with that build, or name another store",
                      stored.arithmetic, header.arithmetic));
    }
    check_shape(plan, stored, path);
  });
}

void check_shape(const MapPlan& plan, const StoreHeader& stored,
                 const std::filesystem::path& path) {
  if (stored.width == plan.width() && stored.height == plan.height() &&
      stored.single_precision == plan.has_single_values() &&
      stored.has_confirmed == plan.verifies() && stored.format == format_for(plan) &&
      stored.channels == stored_experiment(plan.experiment).channels() &&
      stored.has_times == stored_experiment(plan.experiment).has_times()) {
    return;
  }
  throw BadInput(fmt::format("the store {} is damaged: its arrays are not those of its recipe",
                             quote(path.string())));
}

}  // namespace chaosmap
