// What a control does to a recipe.
#pragma once

#include "recipe/recipe.h"

namespace chaosmap::explorer {

/// Lays `changes` over the recipe. A control changes one setting at a time, so this adds what a
/// command line would have had to give with it: a range for a new axis, a value for the quantity
/// that leaves one, a range that a log scale can take, and another map's own colour range.
Recipe edited(Recipe recipe, Recipe changes);

}  // namespace chaosmap::explorer
