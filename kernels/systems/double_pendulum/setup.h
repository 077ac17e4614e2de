// Everything in which one pendulum can differ from the next, to every digit.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "numbers/target.h"
#include "numbers/wide.h"

namespace chaosmap {

enum class Quantity : std::uint8_t {
  theta,
  lower_angle,  ///< phi or theta2.
  alpha,
  lower_rate,  ///< beta or omega2.
  m1,
  m2,
  l1,
  l2,
  g,
  damping,
  drive_x,
  drive_y,
  drive_frequency,
};

constexpr std::size_t quantity_count = static_cast<std::size_t>(Quantity::drive_frequency) + 1;

CHAOSMAP_INLINE constexpr bool is_angle(Quantity q) { return q <= Quantity::lower_angle; }
CHAOSMAP_INLINE constexpr bool is_start_value(Quantity q) { return q <= Quantity::lower_rate; }

struct Setup {
  std::array<Wide, quantity_count> values;
  /// Whether the lower arm's angle and its rate count from the vertical, or from the upper arm.
  bool absolute_angle = false, absolute_rate = false;
  double derived_from = 0;  ///< As in a PhasePoint.

  CHAOSMAP_INLINE Wide& operator[](Quantity q) { return values[static_cast<std::size_t>(q)]; }
  CHAOSMAP_INLINE const Wide& operator[](Quantity q) const {
    return values[static_cast<std::size_t>(q)];
  }
};

/// One side of a plane: `count` samples at the centres of equal cells.
struct PlaneAxis {
  Quantity quantity = Quantity::theta;
  Wide center, width;  ///< On a logarithmic axis, those of the quantity's natural logarithm.
  std::int32_t count = 1;
  bool logarithmic = false;
};

/// A setup in which two quantities vary, read like a picture: x runs to the right, y upwards, and
/// row 0 is the top.
struct Plane {
  Setup fixed;
  PlaneAxis x, y;
};

}  // namespace chaosmap
