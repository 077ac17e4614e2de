// Which precisions the settings alone rule out. `auto` takes none of those, and a chosen one earns
// a warning. The pilot judges what is left. A shortfall is the reason why a precision is too
// coarse.
#pragma once

#include <string>

#include "plan/plan.h"

namespace chaosmap {

/// As in "rk4 in f32, dt = 0.01 s".
std::string method_of(const Experiment& experiment);

/// The next one up, or the finest itself.
Precision finer(Precision precision);

/// Below this, rounding alone parts twins as fast as their offset does.
double least_epsilon(Precision precision);

/// Of the plan's precision, for its epsilon, its steps or its duration.
Warning precision_shortfall(const Plan& plan);
/// Of the plan's precision, for telling the plane's samples apart to the end of the run.
Warning pitch_shortfall(const Plan& plan, const Plane& plane);
/// Of any precision, for telling them apart even for a short time.
Warning window_shortfall(const Plan& plan, Precision precision, const Axes& axes);

/// The least difference that the plan's rounding does not blur, between values of a quantity near
/// this one.
double least_pitch(const Plan& plan, const Setting& quantity, double value);

/// How many times narrower the window could be before even f64x2 blurred its samples.
double zoom_headroom(const Plan& plan, const Axes& axes);

/// The cheapest that tells the twins apart at the start, and the samples if there are `axes`,
/// whatever rounding builds up later. In the first release this was `auto`.
Precision starting_precision(const Plan& plan, const Axes* axes, Precision cheapest);

}  // namespace chaosmap
