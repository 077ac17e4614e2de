// The motion of a pixel's start and its neighbours, for the page to play.
#pragma once

#include <string>

#include "features/trace/trace_plan.h"

namespace chaosmap::explorer {

constexpr int neighbours = 12;
constexpr double longest_swing = 120;  ///< In seconds.

/// Lowers the plan's epsilon, if need be, until all the neighbours start within the view.
void keep_neighbours_in_view(TracePlan& plan, const Plane& view);

/// As JSON. Throws Interrupted.
std::string swing_of(TracePlan plan, Backend& backend, Progress& progress);

}  // namespace chaosmap::explorer
