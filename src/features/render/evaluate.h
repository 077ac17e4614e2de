#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compute/backends.h"
#include "output/results.h"
#include "plan/ensemble.h"

namespace chaosmap {

struct Evaluated {
  HeldResults results;
  std::vector<std::string> warnings;  ///< Of the run. The ensemble has its own.
};

/// Where `Progress` ends.
std::int64_t pendulums_to_run(const Ensemble& ensemble);

/// Runs each pendulum, and verifies or refines it if the ensemble says so. Throws Interrupted.
Evaluated evaluate(const Ensemble& ensemble, Backends backends, Progress& progress);

}  // namespace chaosmap
