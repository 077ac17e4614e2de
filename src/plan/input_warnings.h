// Warnings for settings that are valid, but probably do not mean what their author thinks. Each
// names what to type instead, and there is at most one for each kind of mistake.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "plan/map_plan.h"

namespace chaosmap {

struct TypedInput {
  const Plan& plan;
  RecipeUse use;
};

/// Warns of a mistake in any of the inputs, but of too short a time only if it is so in all.
std::vector<std::string> input_warnings(std::initializer_list<TypedInput> inputs);

/// For a film of maps as a whole. Only its ends were typed, and of its windows only the first. A
/// setting that is `swept` has its values from --from and --to.
std::vector<std::string> film_warnings(const MapPlan& first, const MapPlan& last,
                                       std::string_view swept);

}  // namespace chaosmap
