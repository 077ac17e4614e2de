#include "chaosmap/chaosmap.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "base/errors.h"
#include "compute/processor.h"
#include "compute/quickest.h"
#include "features/render/evaluate.h"
#include "frontends/request.h"
#include "output/held_map.h"
#include "recipe/text.h"
#include "recipe/toml.h"
#include "system/lagrangian/gallery.h"

namespace chaosmap {
namespace {

/// Calls `work` with a Progress that `stop` cancels, and throws what the header promises.
template <class Work>
auto with_public_errors(const std::stop_token& stop, const Work& work) {
  Progress progress;
  const std::stop_callback cancel(stop, [&] { progress.cancelled = true; });
  try {
    return work(progress);
  } catch (const BadInput& error) {
    throw std::invalid_argument(error.what());
  } catch (const Interrupted&) {
    throw Stopped();
  }
}

Request request_of(const Settings& settings) {
  // These two come first, since they say which other settings there are.
  constexpr std::array<std::string_view, 2> first{"system", "recipe"};
  Request request;
  for (std::ptrdiff_t turn = 0; turn <= std::ssize(first); ++turn) {
    for (const auto& [key, value] : settings) {
      if (std::ranges::find(first, normalized_key(key)) - first.begin() == turn)
        request.set(key, value);
    }
  }
  return request;
}

std::vector<double> doubles_of(const HeldResults& results) {
  const auto widen = [](const auto& all) { return std::vector<double>(all.begin(), all.end()); };
  return std::visit(widen, results.values);
}

std::vector<std::string> joined(std::vector<std::string> first,
                                const std::vector<std::string>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

struct Map::Held {
  HeldMap map;
};

Map::Map(std::shared_ptr<const Held> held) : held_(std::move(held)) {}

int Map::width() const { return held_->map.plan().width(); }
int Map::height() const { return held_->map.plan().height(); }

std::vector<std::string> Map::channels() const { return channel_names(held_->map.plan()); }

double Map::at(int row, int column) const { return at(row, column, 0); }

double Map::at(int row, int column, int channel) const {
  if (row < 0 || row >= height() || column < 0 || column >= width()) {
    throw std::out_of_range(fmt::format("there is no row {}, column {} in {} rows of {} columns",
                                        row, column, height(), width()));
  }
  const int count = held_->map.results().channels;
  if (channel < 0 || channel >= count) {
    throw std::out_of_range(fmt::format("there is no channel {} among {}", channel, count));
  }
  const std::int64_t index = (std::int64_t{row} * width() + column) * count + channel;
  return std::visit([&](const auto& all) -> double { return all[index]; },
                    held_->map.results().values);
}

std::vector<double> Map::values() const { return doubles_of(held_->map.results()); }

std::vector<bool> Map::confirmed() const {
  const auto& flags = held_->map.results().confirmed;
  return {flags.begin(), flags.end()};
}

std::vector<std::string> Map::outcomes() const { return label_names(held_->map.plan()); }

std::vector<double> Map::x() const { return held_->map.x(); }
std::vector<double> Map::y() const { return held_->map.y(); }
std::string Map::recipe() const { return format_recipe(held_->map.plan().recipe); }

std::vector<std::string> Map::warnings() const {
  return joined(held_->map.plan().warnings, held_->map.warnings());
}

void Map::save(const std::filesystem::path& path, const std::stop_token& stop) const {
  with_public_errors(stop, [&](Progress& progress) { save_map(held_->map, path, progress); });
}

Map render(const Settings& settings, const std::stop_token& stop) {
  return Map(with_public_errors(stop, [&](Progress& progress) {
    const Request request = request_of(settings);
    MapPlan plan = with_times(make_plan(request.recipe()));
    plan.warnings = joined(request.warnings, plan.warnings);
    const Processor processor =
        quickest_processor(request.processor, [&] { return cost_of_map(plan); });
    return std::make_shared<Map::Held>(
        Map::Held{HeldMap(computed_source(plan, processor.backends()), progress)});
  }));
}

Map load(const std::filesystem::path& store, const std::stop_token& stop) {
  return Map(with_public_errors(stop, [&](Progress& progress) {
    return std::make_shared<Map::Held>(
        Map::Held{HeldMap(open_source(store, std::nullopt, double_pendulum_schema()), progress)});
  }));
}

std::vector<std::string> systems() { return lagrangian::gallery_names(); }

Evaluation evaluate(const Settings& settings, const Arrays& arrays, const std::stop_token& stop) {
  return with_public_errors(stop, [&](Progress& progress) {
    const Request request = request_of(settings);
    std::vector<SettingValues> views;
    for (const auto& [name, values] : arrays) views.push_back({name, values});
    const EnsemblePlan plan = plan_ensemble(request.base, request.overrides, views);
    const Processor processor =
        quickest_processor(request.processor, [&] { return most_cost(plan); });
    const auto [results, warnings] = evaluate(plan, processor.backends(), progress);
    return Evaluation{.values = doubles_of(results),
                      .confirmed = {results.confirmed.begin(), results.confirmed.end()},
                      .warnings = joined(joined(request.warnings, plan.warnings), warnings)};
  });
}

}  // namespace chaosmap
