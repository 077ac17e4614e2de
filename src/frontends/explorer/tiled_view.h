// A view as the page shows it: a map of bounded size, cut into tiles and computed coarse to fine.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "compute/tile.h"
#include "frontends/explorer/planner.h"

namespace chaosmap::explorer {

constexpr int most_shown_side = 8192;
constexpr std::int64_t most_shown_samples = 1 << 25;

/// The shrink of the pass that has 2 by 2 samples in each pixel.
constexpr double anti_aliasing = 0.5;

bool can_be_shown(Size samples);

/// A map that cannot be shown gives up its samples a pixel, and if that is not enough, its size.
Recipe fit_to_show(const Recipe& recipe);

struct TiledView {
  /// `min_batch_size` is the back end's.
  TiledView(std::shared_ptr<const ResolvedView> view, std::int64_t min_batch_size);

  /// The same window, step and precision with `shrink` times fewer samples a side. A preview is
  /// not verified.
  TiledView pass(double shrink) const;

  /// The shrinks, and then `anti_aliasing` if a cache of so many bytes has room for it.
  std::vector<double> passes(std::int64_t cache_bytes) const;

  Size samples() const { return {plan.width(), plan.height()}; }
  std::int64_t bytes() const;

  /// Equal for views with equal values and statuses.
  std::string values_key() const;

  /// Throws InvalidSetting if there is no such tile.
  Region tile_at(double column, double row) const;

  /// The tiles that have any of the region's samples.
  std::vector<Region> tiles_under(const Region& region) const;

  /// Room for the region's samples.
  Tile blank(const Region& region) const;

  std::shared_ptr<const ResolvedView> resolved;
  MapPlan plan;  ///< Labels always have their times, so that `shade` recomputes nothing.
  int tile_side;
  std::vector<int> shrinks;  ///< Of each pass, down to 1.
};

/// What the two have in common. A side may be 0 or less.
Region overlap_of(const Region& a, const Region& b);

}  // namespace chaosmap::explorer
