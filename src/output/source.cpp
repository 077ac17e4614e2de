#include "output/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/errors.h"
#include "base/npy_reader.h"
#include "base/parallel.h"
#include "compute/chunks.h"
#include "compute/drift.h"
#include "compute/store_header.h"
#include "features/render/render.h"
#include "output/extension.h"
#include "output/recipe_file.h"
#include "recipe/toml.h"
#include "systems/double_pendulum/flip-inl.h"
#include "systems/double_pendulum/setup-inl.h"

namespace chaosmap {
namespace {

class StoreSource final : public Source {
 public:
  explicit StoreSource(const std::filesystem::path& path)
      : store_(Store::open(path)),
        plan_(make_plan(parse_recipe(store_.header().recipe, path.string()))) {
    check_shape(plan_, store_.header(), path);
  }

  const MapPlan& plan() const override { return plan_; }
  void read(const Progress& progress, const TakeBand& take) override {
    replay(store_, progress, take);
  }
  Drift drift() const override { return store_.drift().value_or(Drift()); }

 private:
  Store store_;
  MapPlan plan_;
};

class NpySource final : public Source {
 public:
  NpySource(const std::filesystem::path& path, const std::filesystem::path& recipe)
      : file_(path),
        recipe_(load_recipe(recipe)),
        recipe_warnings_(recipe_warnings(recipe_, recipe.string())),
        plan_(make_plan(recipe_)),
        barrier_(plan_.experiment, physics::Units(plan_.experiment.dt)) {
    if (file_.width() == plan_.grid.x.count && file_.height() == plan_.grid.y.count) return;
    throw InvalidSetting(
        "recipe", recipe.string(),
        fmt::format("makes {} x {} values, but {} holds {} x {}", plan_.grid.x.count,
                    plan_.grid.y.count, quote(path.string()), file_.width(), file_.height()));
  }

  const MapPlan& plan() const override { return plan_; }

  void read(const Progress& progress, const TakeBand& take) override {
    const std::int32_t width = plan_.grid.x.count;
    const std::int32_t rows = std::max((1 << 20) / width, 1);
    Tile tile;
    for (std::int32_t top = 0; top < plan_.grid.y.count; top += rows) {
      if (progress.cancelled) throw Interrupted();
      tile.reset({0, top, width, std::min(rows, plan_.grid.y.count - top)}, false);
      file_.read(tile.values);
      const Starts starts = plan_.starts(std::int64_t{top} * width, tile.region.samples());
      parallel_for(tile.region.height, [&](std::int64_t row) {
        for (std::int64_t i = row * width; i < (row + 1) * width; ++i) {
          tile.status[i] = status_of(tile.values[i], starts, i);
        }
      });
      take(tile.band());
    }
  }

  std::vector<std::string> warnings(const Contents& contents) const override {
    std::vector<std::string> all = Source::warnings(contents);
    all.insert(all.begin(), recipe_warnings_.begin(), recipe_warnings_.end());
    return all;
  }

 private:
  /// The file has +inf for both "not yet" and "never". The start's energy tells them apart.
  Status status_of(double value, const Starts& starts, std::int64_t index) const {
    if (std::isnan(value)) return Status::failed;
    if (value < INFINITY) return Status::value;
    const Experiment& experiment = plan_.experiment;
    if (experiment.map != MapKind::flip || experiment.driven) return Status::not_yet;
    const auto [start, si] = physics::initial_condition_of<double>(starts, index, experiment.model,
                                                                   experiment.lagrangian);
    const auto energy =
        physics::energy_of(physics::pose_of(start), si.lagrangian, experiment.model);
    return barrier_.out_of_reach(energy, si.lagrangian) ? Status::never : Status::not_yet;
  }

  NpyReader file_;
  Recipe recipe_;
  std::vector<std::string> recipe_warnings_;
  MapPlan plan_;
  physics::FlipBarrier barrier_;
};

}  // namespace

std::unique_ptr<Source> Source::open(const std::filesystem::path& path,
                                     const std::optional<std::filesystem::path>& recipe) {
  if (extension_of(path) == ".npy") {
    if (recipe) return std::make_unique<NpySource>(path, *recipe);
    throw BadInput(
        fmt::format("{} holds only values; give the TOML file or PNG that has their "
                    "settings to --recipe",
                    quote(path.string())));
  }
  if (extension_of(path) == ".png") {
    throw BadInput(
        fmt::format("{} is a picture, which holds no values; render it again with it as the recipe",
                    quote(path.string())));
  }
  auto source = std::make_unique<StoreSource>(path);
  if (recipe) {
    throw InvalidSetting("recipe", recipe->string(),
                         "is only for a .npy file; a store has its own");
  }
  return source;
}

std::vector<std::string> Source::warnings(const Contents& contents) const {
  std::vector<std::string> all = method_warnings(plan());
  std::ranges::move(accuracy_warnings(plan(), with_drift(contents.outcomes, drift())),
                    std::back_inserter(all));
  if (contents.not_computed > 0) {
    all.push_back(
        fmt::format("{} of the store's {} samples are missing or damaged; give it to "
                    "render as both --recipe and --data to compute them",
                    contents.not_computed, plan().samples()));
  }
  return all;
}

}  // namespace chaosmap
