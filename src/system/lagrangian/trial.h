// The programs of one experiment on one system.
#pragma once

#include <memory>

#include "system/lagrangian/motion.h"
#include "tape/compiled_trial.h"

namespace chaosmap::lagrangian {

class Leg;

struct TrialPrograms : tape::CompiledTrial {
  /// Only for the map `separation`, whose `settle` is a step of any length and nothing else. It is
  /// in f64, takes a state, and has the baseline for parameters. Its outputs are a Coordinate's
  /// four numbers for each of the start's and then of its twin's, their distance, and the two
  /// Errors. The value of an angle that is kept as a unit vector is NaN.
  tape::Program observe;
};

TrialPrograms record_trial(const Motion& motion, const Experiment& experiment);

/// The experiment's map is `state`. The `quantities` lack those that the leg reads after a start's.
tape::CompiledTrial record_leg(const Motion& motion, const Experiment& experiment,
                               const std::shared_ptr<const Leg>& leg);

}  // namespace chaosmap::lagrangian
