// The programs of one experiment on one system.
#pragma once

#include "system/lagrangian/motion.h"
#include "tape/compiled_trial.h"

namespace chaosmap::lagrangian {

struct TrialPrograms : tape::CompiledTrial {
  /// Only for the map `separation`, whose `settle` is a step of any length and nothing else. It is
  /// in f64, takes a state, and has the baseline for parameters. Its outputs are a Coordinate's
  /// four numbers for each of the start's and then of its twin's, their distance, and the two
  /// Errors. The value of an angle that is kept as a unit vector is NaN.
  tape::Program observe;
};

TrialPrograms record_trial(const Motion& motion, const Experiment& experiment);

}  // namespace chaosmap::lagrangian
