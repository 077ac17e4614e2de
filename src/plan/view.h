// Which pendulum each sample of a recipe's map is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "integrate/starts.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// The recipe's fixed values, with the default for a quantity that is on an axis.
Setup setup_of(const Recipe& recipe);

/// Its fixed start values alone, in doubles.
PhasePoint start_of(const Recipe& recipe);

/// The recipe's samples. Throws BadInput if its axes contradict each other or a fixed value, or
/// if its window leaves a quantity's limits or has units of another kind.
Plane plane_of(const Recipe& recipe);

/// Throws InvalidSetting, blaming `name`, unless the units in a point of the recipe's plane are of
/// the kinds that its axes have.
void check_units_of_point(const Recipe& recipe, std::string_view name, std::string_view point);

/// The same in doubles, which is right only where `fits_a_grid`.
Grid grid_of(const Recipe& recipe);

/// Advice, if a size that is not square has stretched the default window of two angles.
std::optional<std::string> stretch_note(const Recipe& recipe);

/// Whether both axes are linear ones of start values.
bool fits_a_grid(const Plane& plane);

/// The setups at the picture's four corners, between which every quantity lies.
std::vector<Setup> corners_of(const Plane& plane);

/// Whether each start's opposite, with every angle and rate negated, is the sample across the
/// centre, and moves as its mirror image.
bool is_point_symmetric(const Grid& grid);
bool is_point_symmetric(const Plane& plane);

}  // namespace chaosmap
