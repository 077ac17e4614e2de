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
#include "cpu/cpu_backend.h"
#include "output/extension.h"
#include "output/recipe_file.h"
#include "plan/detail.h"
#include "plan/step_size.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

BandSource store_source(const std::filesystem::path& path, const SharedSchema& schema) {
  const auto store = std::make_shared<Store>(Store::open(path));
  const MapPlan plan =
      with_times(make_plan(parse_recipe(store->header().recipe, path.string(), schema)));
  check_shape(plan, store->header(), path);
  const auto read = [=](Progress& progress, const TakeBand& take) {
    read_in_bands(plan, rows_to_read(*store), plan.verifies(), progress, take,
                  [&](Tile& tile) { read_tile(*store, tile); });
    return store->drift().value_or(Drift());
  };
  return {plan, read, plan.method_warnings};
}

/// A .npy file has NaN for both "failed" and "forbidden". One short step tells them apart.
void find_forbidden(MapPlan plan, Tile& tile) {
  plan.experiment.t_max = plan.experiment.dt;
  plan.experiment.transient = 0;
  plan.ladder = {};
  std::vector<std::int64_t> places;
  for (std::int64_t i = 0; i < tile.region.samples(); ++i) {
    if (tile.status[i] == Status::failed) places.push_back(i);
  }
  CpuBackend cpu(instruction_sets().front(), team_threads());
  Progress uncounted;
  Tile row;
  compute_samples(plan, tile.region, places, row, cpu, uncounted);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (row.status[i] == Status::forbidden) tile.status[places[i]] = Status::forbidden;
  }
}

/// A .npy file has +inf for both "not yet" and "never". The start's energy tells them apart.
void infer_status(const MapPlan& plan, Tile& tile) {
  const Starts starts = plan.starts(tile.region);
  const auto status_at = [&](std::int64_t i) {
    const double value = tile.values()[i * tile.channels];
    if (std::isnan(value)) return Status::failed;
    if (value < INFINITY) return Status::value;
    return plan.system->rules_out_event(plan.experiment, starts, i) ? Status::never
                                                                    : Status::not_yet;
  };
  const std::int64_t width = plan.width();
  parallel_for(tile.region.height, [&](std::int64_t row) {
    for (std::int64_t i = row * width; i < (row + 1) * width; ++i) tile.status[i] = status_at(i);
  });
  if (may_forbid(plan)) find_forbidden(plan, tile);
}

std::string shape_text(std::int64_t width, std::int64_t height, std::int64_t channels) {
  return fmt::format("{} x {}{}", width, height,
                     channels > 1 ? fmt::format(" x {}", channels) : "");
}

BandSource npy_source(const std::filesystem::path& path, const std::filesystem::path& recipe_path,
                      const SharedSchema& schema) {
  const auto file = std::make_shared<NpyReader>(path);
  const Recipe recipe = load_recipe(recipe_path, schema);
  const MapPlan plan = with_times(make_plan(recipe), false);
  const std::string made = shape_text(plan.width(), plan.height(), plan.experiment.channels());
  const std::string held = shape_text(file->width(), file->height(), file->channels());
  if (made != held) {
    throw InvalidSetting(
        "recipe", recipe_path.string(),
        fmt::format("makes {} values, but {} holds {}", made, quote(path.string()), held));
  }
  const auto read = [=](Progress& progress, const TakeBand& take) {
    const std::int32_t rows = std::max((1 << 20) / plan.experiment.channels() / plan.width(), 1);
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
  if (extension_of(path) == ".csv") {
    throw BadInput(
        fmt::format("{} is a table for other programs; render the map again with --data DIR.zarr",
                    quote(path.string())));
  }
  if (extension_of(path) == ".tif" || extension_of(path) == ".tiff") {
    throw BadInput(fmt::format(
        "{} is a TIFF, of which chaosmap reads only the recipe; give it to render as --recipe, "
        "with --data DIR.zarr",
        quote(path.string())));
  }
  if (extension_of(path) == ".png" || extension_of(path) == ".svg" ||
      extension_of(path) == ".dzi") {
    throw BadInput(
        fmt::format("{} is a picture, which holds no values; render it again with it as the recipe",
                    quote(path.string())));
  }
  BandSource source = store_source(path, schema);
  if (!recipe) return source;
  throw InvalidSetting("recipe", recipe->string(), "is only for a .npy file; a store has its own");
}

void require_times(const MapPlan& plan) {
  if (plan.experiment.has_times()) return;
  throw BadInput(
      "a .npy file holds labels without their times, which shade and a store both need; render the "
      "map again with --data DIR.zarr, or make a picture with --no-shade");
}

std::vector<std::string> accuracy_warnings(const Plan& plan, const Tally& tally) {
  std::vector<std::string> warnings;
  if (tally.forbidden > 0 && tally.forbidden == tally.starts()) {
    warnings.emplace_back(
        "every start is forbidden: none can have the energy that was asked for, so all values are "
        "NaN; raise the energy, or choose starts with less of it");
  }
  // A few starts near a boundary are slow to settle, however long the run.
  if (plan.experiment.map == MapKind::basin && 20 * tally.not_yet > tally.starts() &&
      !label_names(plan).empty()) {
    warnings.push_back(fmt::format(
        "{} of {} {}s have not settled by {:g} s; raise --t-max, and if they still do not, they "
        "are on an attractor that was not found, such as a chaotic one",
        tally.not_yet, tally.starts(), plan.start_noun(), plan.experiment.t_max));
  }
  // Every integration that fails counts as drifted too.
  if (plan.experiment.map == MapKind::value && tally.failed > tally.drifted) {
    warnings.push_back(fmt::format(
        "{} of {} {}s are NaN, since {} has no finite value where they end", tally.failed,
        tally.starts(), plan.start_noun(), quote(plan.recipe.text("of"))));
  } else if (tally.failed > 0) {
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
  if (const Warning rounding = saddle_shortfall(source.plan, source.plan.plane)) {
    all.push_back(*rounding);
  }
  if (contents.not_computed > 0) {
    all.push_back(
        fmt::format("{} of the store's {} samples are missing or damaged; give it to "
                    "render as both --recipe and --data to compute them",
                    contents.not_computed, source.plan.samples()));
  }
  return all;
}

}  // namespace chaosmap
