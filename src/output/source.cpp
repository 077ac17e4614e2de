#include "output/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <memory>

#include "base/errors.h"
#include "base/npy_reader.h"
#include "base/parallel.h"
#include "compute/chunks.h"
#include "compute/drift.h"
#include "compute/store_header.h"
#include "output/extension.h"
#include "output/recipe_file.h"
#include "plan/step_size.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

BandSource store_source(const std::filesystem::path& path, const SharedSchema& schema) {
  const auto store = std::make_shared<Store>(Store::open(path));
  const MapPlan plan = make_plan(parse_recipe(store->header().recipe, path.string(), schema));
  check_shape(plan, store->header(), path);
  const auto read = [=](Progress& progress, const TakeBand& take) {
    read_in_bands(plan, rows_to_read(*store), plan.verifies(), progress, take,
                  [&](Tile& tile) { read_tile(*store, tile); });
    return store->drift().value_or(Drift());
  };
  return {plan, read, plan.method_warnings};
}

/// A .npy file has +inf for both "not yet" and "never". The start's energy tells them apart.
void infer_status(const MapPlan& plan, Tile& tile) {
  const Starts starts = plan.starts(tile.region);
  const auto status_at = [&](std::int64_t i) {
    if (std::isnan(tile.values()[i])) return Status::failed;
    if (tile.values()[i] < INFINITY) return Status::value;
    return plan.system->rules_out_event(plan.experiment, starts, i) ? Status::never
                                                                    : Status::not_yet;
  };
  const std::int64_t width = plan.width();
  parallel_for(tile.region.height, [&](std::int64_t row) {
    for (std::int64_t i = row * width; i < (row + 1) * width; ++i) tile.status[i] = status_at(i);
  });
}

BandSource npy_source(const std::filesystem::path& path, const std::filesystem::path& recipe_path,
                      const SharedSchema& schema) {
  const auto file = std::make_shared<NpyReader>(path);
  const Recipe recipe = load_recipe(recipe_path, schema);
  const MapPlan plan = make_plan(recipe);
  if (file->width() != plan.width() || file->height() != plan.height()) {
    throw InvalidSetting(
        "recipe", recipe_path.string(),
        fmt::format("makes {} x {} values, but {} holds {} x {}", plan.width(), plan.height(),
                    quote(path.string()), file->width(), file->height()));
  }
  const auto read = [=](Progress& progress, const TakeBand& take) {
    const std::int32_t rows = std::max((1 << 20) / plan.width(), 1);
    read_in_bands(plan, rows, false, progress, take, [&](Tile& tile) {
      file->read(tile.values());
      infer_status(plan, tile);
    });
    return Drift();
  };
  BandSource source{plan, read, recipe_warnings(recipe, recipe_path.string())};
  std::ranges::copy(plan.method_warnings, std::back_inserter(source.warnings));
  return source;
}

}  // namespace

BandSource computed_source(const MapPlan& plan, Backends backends) {
  return {plan, [=](Progress& progress, const TakeBand& take) {
            const Tally tally = compute(plan, backends, progress, take).tally;
            return Drift{tally.drifted, tally.starts()};
          }};
}

BandSource open_source(const std::filesystem::path& path,
                       const std::optional<std::filesystem::path>& recipe,
                       const SharedSchema& schema) {
  if (extension_of(path) == ".npy") {
    if (recipe) return npy_source(path, *recipe, schema);
    throw BadInput(fmt::format(
        "{} holds only values; give the TOML file or PNG that has their settings to --recipe",
        quote(path.string())));
  }
  if (extension_of(path) == ".png") {
    throw BadInput(
        fmt::format("{} is a picture, which holds no values; render it again with it as the recipe",
                    quote(path.string())));
  }
  BandSource source = store_source(path, schema);
  if (!recipe) return source;
  throw InvalidSetting("recipe", recipe->string(), "is only for a .npy file; a store has its own");
}

std::vector<std::string> accuracy_warnings(const Plan& plan, const Tally& tally) {
  std::vector<std::string> warnings;
  if (tally.failed > 0) {
    warnings.push_back(fmt::format(
        "the integration failed for {} of {} {}s at dt = {:g} s, and they are "
        "NaN; use --dt {:g}",
        tally.failed, tally.starts(), plan.start_noun(), plan.experiment.dt, safer_step(plan)));
  }
  if (drift_matters(tally)) {
    const double percent =
        100.0 * static_cast<double>(tally.drifted) / static_cast<double>(tally.starts());
    warnings.push_back(fmt::format("{} drifted by over {:g} in {:.3g}% of the {}s {}",
                                   plan.system->traits().invariants, drift_threshold, percent,
                                   plan.start_noun(), step_advice(plan)));
  }
  return warnings;
}

std::vector<std::string> warnings_of(const BandSource& source, const Contents& contents) {
  std::vector<std::string> all = source.warnings;
  std::ranges::move(accuracy_warnings(source.plan, contents.outcomes), std::back_inserter(all));
  if (contents.not_computed > 0) {
    all.push_back(
        fmt::format("{} of the store's {} samples are missing or damaged; give it to "
                    "render as both --recipe and --data to compute them",
                    contents.not_computed, source.plan.samples()));
  }
  return all;
}

}  // namespace chaosmap
