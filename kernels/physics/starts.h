#pragma once

#include <cstdint>

#include "physics/target.h"

namespace chaosmap {

/// Where a pendulum starts: both arms' angles from straight down, and their rates.
struct Start {
  double theta = 0, theta2 = 0, w1 = 0, w2 = 0;
  /// The size of any larger numbers that the angles were worked out from, and so rounded like.
  double derived_from = 0;
};

/// One side of a grid: `count` samples at the centres of equal cells.
struct GridAxis {
  Start direction;  ///< What one unit along the axis adds to a start.
  double center = 0;
  double width = 0;
  std::int32_t count = 1;

  /// Counts from the middle, so that on a centred axis opposite samples are exact opposites.
  CHAOSMAP_INLINE double at(std::int32_t index) const {
    return center + (2 * index + 1 - count) * (width / (2 * count));
  }
};

/// A plane of starts, read like a picture: x runs to the right, y upwards, and row 0 is the top.
struct Grid {
  Start origin;
  GridAxis x, y;

  CHAOSMAP_INLINE Start at(std::int32_t column, std::int32_t row) const {
    const double u = x.at(column);
    const double v = y.at(y.count - 1 - row);
    return {.theta = origin.theta + u * x.direction.theta + v * y.direction.theta,
            .theta2 = origin.theta2 + u * x.direction.theta2 + v * y.direction.theta2,
            .w1 = origin.w1 + u * x.direction.w1 + v * y.direction.w1,
            .w2 = origin.w2 + u * x.direction.w2 + v * y.direction.w2,
            .derived_from = x.width + y.width};
  }
};

/// A sequence of starts: part of a list or, where there is no list, of a grid in reading order.
struct Starts {
  const Start* list = nullptr;
  Grid grid;
  std::int64_t first = 0;
  std::int64_t count = 0;

  CHAOSMAP_INLINE Start operator[](std::int64_t index) const {
    const std::int64_t position = first + index;
    if (list != nullptr) return list[position];
    return grid.at(static_cast<std::int32_t>(position % grid.x.count),
                   static_cast<std::int32_t>(position / grid.x.count));
  }

  Starts slice(std::int64_t offset, std::int64_t length) const {
    return {.list = list, .grid = grid, .first = first + offset, .count = length};
  }
};

}  // namespace chaosmap
