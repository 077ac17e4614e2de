// Tries a precision on a sample of the pendulums, since only they can tell how far chaos will
// magnify its rounding. The verdict is the same on every machine.
#pragma once

#include <cstdint>
#include <functional>

#include "integrate/experiment.h"
#include "systems/double_pendulum/setup.h"

namespace chaosmap {

struct Population {
  std::int64_t size;
  /// Any first few of these, up to `size`, must be a fair sample.
  std::function<Setup(std::int64_t)> member;
  bool plain;    ///< The specialised kernels will run it, if the experiment allows.
  double floor;  ///< As in a Ladder.
};

/// The whole of a plane's window, whatever its number of samples.
Population population_of(const Plane& plane, double floor);

/// The experiment's precision or a finer one: the cheapest whose rounding spoils under 2% of the
/// values. Where it would take over a fraction of a second to find out, the finer one is taken.
Precision piloted_precision(Experiment experiment, const Population& population);

}  // namespace chaosmap
