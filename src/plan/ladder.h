// The ever finer experiments that a map is checked against.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "system/system.h"

namespace chaosmap {

struct Ladder {
  /// The finer experiments, in order: none if nothing is checked, and one for `--verify`.
  std::vector<Experiment> rungs;
  double tolerance = 0.01;  ///< It is 0 for labels, which must be equal.
  double floor = 0;         ///< A value nearer to zero than this has the tolerance of this.
  bool refines = false;     ///< A pixel takes the value of the last rung that it reaches.
  int weight = 0;           ///< What checking a start adds to `Progress`. Running it adds 1.

  /// Whether `finer` confirms `value`. A failure confirms nothing.
  bool agree(double value, double finer) const;
  /// As in " within 1%", or nothing for labels.
  std::string within() const;
};

/// The floor that suits this map of the starts between these corners.
double automatic_floor(const System& system, MapKind map, std::span<const Start> corners);

/// The rungs above `base`, without any that would pass the limit on steps. Each is far more
/// accurate than the one before, and the first is so in precision as well, if there is a finer one.
/// A refined map's bits depend on them.
std::vector<Experiment> rungs_above(const Experiment& base, double natural_step);

}  // namespace chaosmap
