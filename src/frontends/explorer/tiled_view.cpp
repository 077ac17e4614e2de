#include "frontends/explorer/tiled_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "plan/cost.h"

namespace chaosmap::explorer {
namespace {

int longer_side(Size size) { return std::max(size.width, size.height); }

/// `cost` is that of a sample, as `cost_of` counts it. Costly views have more previews.
std::vector<int> shrinks_for(Size samples, double cost, bool is_costly) {
  constexpr double most_first_work = 4e8;  // A core does this in under a second.
  const int side = longer_side(samples);
  const int ratio = is_costly ? 2 : 4;
  std::vector<int> shrinks{1};
  while (side >= (is_costly ? 32 : 64) * ratio * shrinks.back())
    shrinks.push_back(ratio * shrinks.back());
  const auto work = [&](int shrink) {
    return cost * samples.width / shrink * samples.height / shrink;
  };
  while (work(shrinks.back()) > most_first_work && side >= 16 * shrinks.back())
    shrinks.push_back(2 * shrinks.back());
  std::ranges::reverse(shrinks);
  return shrinks;
}

}  // namespace

bool can_be_shown(Size samples) {
  return longer_side(samples) <= most_shown_side &&
         std::int64_t{samples.width} * samples.height <= most_shown_samples;
}

Recipe fit_to_show(const Recipe& recipe) {
  constexpr double reduced_side = 2048;  // A poster is only looked over here, so it may be quick.
  const Size size = recipe.size("size");
  const auto asked = static_cast<int>(recipe.integer("samples"));
  for (int samples = asked; samples > 0; --samples) {
    if (!can_be_shown({size.width * samples, size.height * samples})) continue;
    return samples == asked ? recipe : recipe.with("samples", fmt::to_string(samples));
  }
  const auto scaled = [&](int length) {
    return std::max(std::lround(length * reduced_side / longer_side(size)), 1L);
  };
  return recipe.with("size", fmt::format("{}x{}", scaled(size.width), scaled(size.height)))
      .with("samples", "1");
}

TiledView::TiledView(std::shared_ptr<const ResolvedView> view, std::int64_t min_batch_size)
    : resolved(std::move(view)), plan(with_times(resolved->plan)) {
  // Costly tiles are small, so that the picture grows steadily.
  const double cost = cost_of(plan.system->kernels(), plan.experiment);
  const bool is_costly = cost * plan.sample_weight() > 30'000;
  const bool wants_large_tiles = min_batch_size > 1 << 18;
  tile_side = (is_costly ? 64 : 256) * (wants_large_tiles ? 4 : 1);
  shrinks = shrinks_for(samples(), cost, is_costly);
}

TiledView TiledView::pass(double shrink) const {
  TiledView other = *this;
  const auto shrunk = [&](int count) { return static_cast<int>(std::ceil(count / shrink)); };
  other.plan.plane.x.count = shrunk(plan.width());
  other.plan.plane.y.count = shrunk(plan.height());
  if (shrink > 1) other.plan.ladder = {};
  return other;
}

std::vector<double> TiledView::passes(std::int64_t cache_bytes) const {
  std::vector<double> all(shrinks.begin(), shrinks.end());
  // It has four times the view's samples, and the view and its previews under two times more.
  if (plan.recipe.integer("samples") == 1 && 6 * bytes() <= cache_bytes)
    all.push_back(anti_aliasing);
  return all;
}

std::int64_t TiledView::bytes() const {
  const int each = plan.experiment.channels() * (plan.has_single_values() ? 4 : 8);
  return plan.samples() * (each + (plan.verifies() ? 2 : 1));
}

std::string TiledView::values_key() const {
  return fmt::format("{} {}x{} {} {}", resolved->window_key, plan.width(), plan.height(),
                     name_of(plan.experiment.precision),
                     plan.verifies() ? name_of(plan.ladder.rungs.front().precision) : "");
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

std::vector<Region> TiledView::tiles_under(const Region& region) const {
  std::vector<Region> tiles;
  if (region.width <= 0 || region.height <= 0) return tiles;
  for (int row = region.top / tile_side; row * tile_side < region.top + region.height; ++row) {
    for (int column = region.left / tile_side; column * tile_side < region.left + region.width;
         ++column)
      tiles.push_back(tile_at(column, row));
  }
  return tiles;
}

Tile TiledView::blank(const Region& region) const {
  Tile tile;
  tile.reset(region, plan.verifies(), plan.has_single_values(), plan.experiment.channels());
  return tile;
}

Region overlap_of(const Region& a, const Region& b) {
  const int left = std::max(a.left, b.left);
  const int top = std::max(a.top, b.top);
  return {left, top, std::min(a.left + a.width, b.left + b.width) - left,
          std::min(a.top + a.height, b.top + b.height) - top};
}

}  // namespace chaosmap::explorer
