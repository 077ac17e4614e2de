// The values of any set of starts, in memory.
#pragma once

#include <string>
#include <vector>

#include "compute/processor.h"
#include "output/results.h"
#include "plan/ensemble.h"

namespace chaosmap {

struct Evaluated {
  HeldResults results;
  std::vector<std::string> warnings;  ///< Of the run. The plan has its own.
};

/// Runs each start, and verifies or refines it if the plan says so. `Progress` ends at the plan's
/// `sample_weight` for each. A gap keeps its place, and is NaN and not computed. Throws
/// Interrupted.
Evaluated evaluate(const EnsemblePlan& plan, Backends backends, Progress& progress);

/// The main reason, if the work is long. `source` names what gave so many starts.
std::string chief_cost(const EnsemblePlan& plan, const std::string& source);

}  // namespace chaosmap
