// The clicked start, which an address holds as "X,Y" in the units of its axes.
#pragma once

#include <string>

#include "plan/map_plan.h"
#include "recipe/values.h"

namespace chaosmap::explorer {

/// That of the sample at these shares of the view, with every digit that the kernels read.
std::string start_text(const MapPlan& plan, Point shares);

/// Throws InvalidSetting unless it is a value for each of the recipe's axes.
WidePoint parse_start(const Recipe& recipe, const std::string& text);

}  // namespace chaosmap::explorer
