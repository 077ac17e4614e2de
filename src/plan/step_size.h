// What `--dt auto` becomes, from a system's natural step. That depends on parameters and start
// rates, never on angles, so zooming into those does not change it. Steps have two digits, which
// keeps them alike on every machine.
#pragma once

#include <string>

#include "plan/plan.h"

namespace chaosmap {

/// About as accurate for this experiment as RK4 at 0.01 s is for the default map.
double automatic_step(const Experiment& experiment, double natural_step);

/// A step to suggest when the plan's own has let the energy drift.
double safer_step(const Plan& plan);
/// As in "at dt = 0.1 s; use --dt 0.01".
std::string step_advice(const Plan& plan);

/// A warning, if the step is several times the automatic one. The energy cannot be relied on to
/// show that, least of all under a drive.
Warning long_step(const Plan& plan);

}  // namespace chaosmap
