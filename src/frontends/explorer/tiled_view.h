// A view as the page shows it: a map of bounded size, cut into tiles and computed coarse to fine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compute/tile.h"
#include "plan/map_plan.h"

namespace chaosmap::explorer {

/// The most samples on a side. A larger map is shown with fewer.
constexpr int most_samples = 2048;
constexpr double most_steps = 1e6;  ///< For one start.

struct TiledView {
  /// `min_batch_size` is the back end's. Throws BadInput.
  TiledView(const Recipe& recipe, std::int64_t min_batch_size);

  /// The same window, step and precision with `shrink` times fewer samples a side, unverified.
  TiledView preview(int shrink) const;

  Size samples() const { return {plan.width(), plan.height()}; }

  /// Throws InvalidSetting if there is no such tile.
  Region tile_at(double column, double row) const;

  MapPlan plan;
  std::string key;  ///< Equal for views with equal values and statuses.
  int tile_side;
  std::vector<int> shrinks;  ///< Of each pass, down to 1.
};

}  // namespace chaosmap::explorer
