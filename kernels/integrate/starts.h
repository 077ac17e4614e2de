#pragma once

#include <cstdint>
#include <optional>

#include "numbers/target.h"
#include "systems/double_pendulum/setup.h"

namespace chaosmap {

/// Where a pendulum starts: both arms' angles from straight down, and their rates.
template <class Number>
struct BasicPhasePoint {
  Number theta{0}, theta2{0}, w1{0}, w2{0};
  /// The size of any larger numbers that the angles were worked out from, and so rounded like.
  double derived_from = 0;
};

using PhasePoint = BasicPhasePoint<double>;

/// One side of a grid: `count` samples at the centres of equal cells.
struct GridAxis {
  PhasePoint direction;  ///< What one unit along the axis adds to a start.
  double center = 0;
  double width = 0;
  std::int32_t count = 1;

  /// Counts from the middle, so that on a centred axis opposite samples are exact opposites.
  CHAOSMAP_INLINE double at(std::int32_t index) const {
    return center + (2 * index + 1 - count) * (width / (2 * count));
  }

  CHAOSMAP_INLINE double angular_width() const {
    return direction.theta != 0 || direction.theta2 != 0 ? width : 0;
  }
};

/// A plane of starts, read like a picture: x runs to the right, y upwards, and row 0 is the top.
/// It is a `Plane` cut down to what the plain kernels need: linear axes of start values, in
/// doubles.
struct Grid {
  PhasePoint origin;
  GridAxis x, y;

  CHAOSMAP_INLINE PhasePoint at(std::int32_t column, std::int32_t row) const {
    const double u = x.at(column);
    const double v = y.at(y.count - 1 - row);
    return {.theta = origin.theta + u * x.direction.theta + v * y.direction.theta,
            .theta2 = origin.theta2 + u * x.direction.theta2 + v * y.direction.theta2,
            .w1 = origin.w1 + u * x.direction.w1 + v * y.direction.w1,
            .w2 = origin.w2 + u * x.direction.w2 + v * y.direction.w2,
            .derived_from = x.angular_width() + y.angular_width()};
  }
};

/// A sequence of pendulums: part of a list or, where there is no list, of a picture in reading
/// order. Either holds bare starts or, if `setups` or `plane` is there, whole setups.
struct Starts {
  const PhasePoint* list = nullptr;
  Grid grid;
  std::int64_t first = 0;
  std::int64_t count = 0;
  const Setup* setups = nullptr;
  std::optional<Plane> plane;
  /// If there are any, only these columns of the picture are read.
  std::int32_t first_column = 0, columns = 0;

  struct SampleIndex {
    std::int32_t column, row;
  };

  /// In a picture so wide.
  CHAOSMAP_INLINE SampleIndex place_of(std::int64_t index, std::int32_t width) const {
    const std::int64_t position = first + index;
    const std::int32_t row_length = columns > 0 ? columns : width;
    return {first_column + static_cast<std::int32_t>(position % row_length),
            static_cast<std::int32_t>(position / row_length)};
  }

  CHAOSMAP_INLINE bool has_setups() const { return setups != nullptr || plane.has_value(); }

  CHAOSMAP_INLINE PhasePoint operator[](std::int64_t index) const {
    if (list != nullptr) return list[first + index];
    const auto [column, row] = place_of(index, grid.x.count);
    return grid.at(column, row);
  }

  Starts slice(std::int64_t offset, std::int64_t length) const {
    Starts part = *this;
    part.first += offset;
    part.count = length;
    return part;
  }
};

}  // namespace chaosmap
