// One line on a pendulum, its start and its integration, to go under a title.
#pragma once

#include <string>

#include "plan/map_plan.h"

namespace chaosmap {

/// With a symbol for each quantity that is on an axis.
std::string caption_of(const MapPlan& plan);

/// For one pendulum, whose angles the title gives.
std::string caption_of(const Experiment& experiment, const Setup& setup);
std::string caption_of(const Recipe& recipe, const Experiment& experiment, const PhasePoint& start);

}  // namespace chaosmap
