// Chaos stretches one direction far more than the others, so in a narrow window any map is a
// function of one smooth quantity, and its stripes are that quantity's contours. However intricate
// the function, the map's gradient is parallel to the quantity's. This finds where that vanishes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/geometry.h"

namespace chaosmap {

struct Slope {
  Point at;
  Point direction{0, 0};  ///< The gradient's, as a unit vector, or 0 where it is unknown.
  double steepness = 0;
};

struct CriticalPoint {
  Point at;
  bool is_saddle;  ///< Otherwise the contours are ellipses, which make an eye.
};

/// That of the quadratic whose contours cross these slopes squarely. There is none if no quadratic
/// does, or if its contours are over six times as long as wide. The slopes should lie within about
/// 1 of the origin.
std::optional<CriticalPoint> critical_point_of(std::span<const Slope> slopes);

/// It is 1 if the steeper half of the slopes, which are those on stripes, are parallel, and near 0
/// if they point every way.
double alignment_of(std::vector<Slope> slopes);

}  // namespace chaosmap
