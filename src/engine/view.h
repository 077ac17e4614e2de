#pragma once

#include "physics/starts.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// The recipe's fixed start values, with zero for a quantity that is on an axis.
Start start_of(const Recipe& recipe);

/// The recipe's samples. Throws BadInput if its axes contradict each other or a fixed value.
Grid grid_of(const Recipe& recipe);

/// Whether each start's opposite, with every angle and rate negated, is the sample across the
/// grid's centre.
bool is_point_symmetric(const Grid& grid);

}  // namespace chaosmap
