// What `--precision auto` becomes, and when a chosen precision earns a warning.
#pragma once

#include <optional>
#include <string>

#include "physics/experiment.h"
#include "physics/starts.h"

namespace chaosmap {

std::string name_of(Precision precision);

/// Below this, rounding alone parts twins as fast as their offset does.
double least_epsilon(Precision precision);

/// Why the experiment's precision is too coarse for its epsilon or its step, if it is.
std::optional<std::string> precision_shortfall(const Experiment& experiment, const Start& start);

/// Why the experiment's precision is too coarse for those or for this grid, if it is.
std::optional<std::string> precision_shortfall(const Experiment& experiment, const Grid& grid);

/// The cheapest with no shortfall, or else the finest.
Precision automatic_precision(Experiment experiment, const Grid& grid);

}  // namespace chaosmap
