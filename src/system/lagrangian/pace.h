// How fast a system moves, found by following a few of its starts with steps that adapt.
#pragma once

#include <span>

#include "system/lagrangian/motion.h"
#include "system/start.h"

namespace chaosmap::lagrangian {

struct Pace {
  /// As System::natural_step has it, for nine tenths of the starts. It is 1, 1.5, 2, 3, 5 or 7
  /// times a power of ten, so that a slightly different window seldom changes it.
  double step;
  /// Typical sizes of the coordinates that are not unit vectors, and of the rates, early in the
  /// motion.
  double position, rate;
  /// Whether a typical start needs about that step all the time, and not only for moments.
  bool is_steady = false;
};

/// The answer is the same on every processor. What follows a start's event does not count, if the
/// `map` ends there.
Pace pace_of(const Motion& motion, std::span<const Start> starts, MapKind map, double t_max);

}  // namespace chaosmap::lagrangian
