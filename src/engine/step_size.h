// What `--dt auto` becomes. The steps depend on the start's rates, never on its angles, so zooming
// does not change them. They have two digits, which keeps them alike on every machine.
#pragma once

#include "physics/experiment.h"
#include "physics/starts.h"

namespace chaosmap {

/// About as accurate for this experiment as 0.01 s is for the default map. For a map with no early
/// exit, that is the enduring step.
double automatic_step(const Experiment& experiment, const Start& start);

/// A step that keeps the energy of even those pendulums that run all the way to t-max.
double enduring_step(const Experiment& experiment, const Start& start);

/// A step to suggest when the experiment's own has let the energy drift.
double safer_step(const Experiment& experiment, const Start& start);

}  // namespace chaosmap
