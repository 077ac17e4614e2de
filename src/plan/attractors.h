// Finds where a damped system's motions end up, for the map `basin`.
#pragma once

#include <string>

#include "plan/plan.h"

namespace chaosmap {

/// The drive's period, or 0 for a system with no drive. Throws BadInput for one whose basins cannot
/// be mapped.
double basin_period(const Plan& plan);

/// Unless the recipe has its attractors already, follows some of the starts until they repeat
/// themselves, records what they came to, and gives the plan a system that knows it. The answer is
/// the same on every processor. Throws BadInput if there are too many.
void resolve_attractors(Plan& plan, const Scope& scope, const Policy& policy);

std::string no_attractors_warning();

}  // namespace chaosmap
