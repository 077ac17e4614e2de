// Tries a precision on a sample of the starts, since only they can tell how far chaos will magnify
// its rounding. The verdict is the same on every machine.
#pragma once

#include "plan/plan.h"

namespace chaosmap {

/// The whole of a plane's window, whatever its number of samples.
Population population_of(const Plane& plane);

/// The plan's precision or a finer one: the cheapest whose rounding spoils under 2% of the values.
/// Where it would take over a fraction of a second to find out, the finer one is taken.
Precision piloted_precision(const Plan& plan, const Population& population);

}  // namespace chaosmap
