#include "frontends/explorer/tiled_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "base/errors.h"
#include "base/wording.h"
#include "frontends/explorer/query.h"
#include "plan/cost.h"

namespace chaosmap::explorer {
namespace {

int longer_side(Size size) { return std::max(size.width, size.height); }

Recipe fit_to_show(Recipe recipe) {
  const Size size = recipe.size("size");
  const int side = longer_side(size);
  if (side * recipe.integer("samples") <= most_samples) return recipe;

  const auto scaled = [&](int length) {
    return std::max(std::lround(length * std::min(1.0, double{most_samples} / side)), 1L);
  };
  Recipe smaller = recipe.blank();
  smaller.set("size", fmt::format("{}x{}", scaled(size.width), scaled(size.height)));
  smaller.set("samples", fmt::to_string(std::max(most_samples / side, 1)));
  recipe.override_with(smaller);
  return recipe;
}

/// Each request for a tile brings its view's recipe anew, and must not wait for a pilot again, or
/// for its system to be compiled.
MapPlan remembered_plan(Recipe recipe) {
  constexpr std::size_t most_views = 32;
  static std::mutex mutex;
  static std::map<std::string, MapPlan> plans;
  const std::string fingerprint = recipe.fingerprint();
  std::unique_lock lock(mutex);
  if (const auto found = plans.find(fingerprint); found != plans.end()) {
    const MapPlan& known = found->second;
    const bool is_same =
        known.recipe.schema() == recipe.schema() && address_of(known.recipe) == address_of(recipe);
    if (is_same) return known;
    recipe.adopt_resolved(known.recipe);
  }
  lock.unlock();
  MapPlan plan = make_plan(std::move(recipe));
  lock.lock();
  if (plans.size() >= most_views) plans.clear();
  plans.insert_or_assign(fingerprint, plan);
  return plan;
}

double steps_of(const Experiment& experiment) { return experiment.t_max / experiment.dt; }

void check_steps(const MapPlan& plan) {
  if (steps_of(plan.experiment) <= most_steps) return;
  const char* const name = plan.recipe.is_auto("dt") ? "t-max" : "dt";
  throw InvalidSetting(name, plan.recipe.text(name),
                       fmt::format("makes {} steps a {}, and the explorer's limit is "
                                   "{:.0f}; render takes more",
                                   text_above(steps_of(plan.experiment), most_steps),
                                   plan.start_noun(), most_steps));
}

}  // namespace

TiledView::TiledView(const Recipe& recipe, std::int64_t min_batch_size)
    : plan(remembered_plan(fit_to_show(recipe))),
      key(plan.recipe.fingerprint() + (plan.verifies() ? "v" : "")) {
  check_steps(plan);
  // Costly tiles are small, so that the picture grows steadily, and come after more previews.
  const bool is_costly =
      cost_of(plan.system->kernels(), plan.experiment) * plan.sample_worth() > 30'000;
  const bool wants_large_tiles = min_batch_size > 1 << 18;
  tile_side = (is_costly ? 64 : 256) * (wants_large_tiles ? 4 : 1);
  const int coarsest = is_costly ? 32 : 64;
  for (int shrink = 1; shrink == 1 || longer_side(samples()) >= coarsest * shrink;
       shrink *= is_costly ? 2 : 4) {
    shrinks.insert(shrinks.begin(), shrink);
  }
}

TiledView TiledView::preview(int shrink) const {
  TiledView coarse = *this;
  const auto shrunk = [&](int count) { return (count + shrink - 1) / shrink; };
  coarse.plan = plan.resampled(shrunk(plan.width()), shrunk(plan.height()));
  coarse.plan.ladder = {};
  coarse.key += fmt::format("/{}", shrink);
  return coarse;
}

Region TiledView::tile_at(double column, double row) const {
  const auto [width, height] = samples();
  const auto fits = [&](double index, int count) {
    return index >= 0 && index * tile_side < count && index == std::floor(index);
  };
  if (!fits(column, width) || !fits(row, height)) {
    throw InvalidSetting("tile", fmt::format("{},{}", column, row), "is not one of this view's");
  }
  const int left = static_cast<int>(column) * tile_side;
  const int top = static_cast<int>(row) * tile_side;
  return {left, top, std::min(tile_side, width - left), std::min(tile_side, height - top)};
}

}  // namespace chaosmap::explorer
