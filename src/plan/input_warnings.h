// Warnings for settings that are valid, but probably do not mean what their author thinks. Each
// names what to type instead, and there is at most one for each kind of slip.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "plan/map_plan.h"
#include "plan/step_size.h"

namespace chaosmap {

/// For a map.
std::vector<std::string> input_warnings(const MapPlan& plan);

/// For a film of maps as a whole. Only its ends were typed, and of its windows only the first.
/// A setting that is `swept` has its values from --from and --to.
std::vector<std::string> input_warnings(const MapPlan& first, const MapPlan& last,
                                        std::string_view swept = "");

/// For a trace of the recipe's own start.
std::vector<std::string> input_warnings(const Recipe& recipe, const Experiment& experiment);

/// For an ensemble. The recipe has one value from each of the `arrays`, which are settings' names.
std::vector<std::string> input_warnings(const Recipe& recipe, const Experiment& experiment,
                                        Agility agility, std::vector<std::string> arrays);

}  // namespace chaosmap
