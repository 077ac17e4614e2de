#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backend.h"
#include "integrate/experiment.h"
#include "integrate/starts.h"
#include "plan/map_plan.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// A place in a map's array of values.
struct SampleIndex {
  std::int32_t row, column;
};

/// The middle sample of a pixel, which is "X,Y" from the top left. Throws InvalidSetting.
SampleIndex sample_at(const std::string& pixel, const Recipe& recipe);

/// One pendulum to follow, checked and resolved.
struct TracePlan {
  Recipe recipe;
  Experiment experiment;  ///< Its `map` matters only if there is a `sample`.
  PhasePoint start;
  std::optional<SampleIndex> sample;
  std::vector<std::string> warnings;
  Setup setup;        ///< The same pendulum as `start`, with all its digits and its parameters.
  bool plain = true;  ///< The specialised kernels run it, from `start`; else from `setup`.
  std::optional<MapPlan>
      map;                ///< Set if the pixel's map is refined, and so has not one experiment.
  bool verifies = false;  ///< A trace is to be checked against finer runs.

  Starts starts() const;
  /// Changes to the integrator, precision and step of a rung of the ladder.
  void take_method_of(const Experiment& rung);
  /// Where the pivot is at the end of its stroke.
  Point drive() const { return {setup[Quantity::drive_x].hi, setup[Quantity::drive_y].hi}; }
};

/// With no `pixel`, the recipe's own start, by default in f64. With one, "X,Y" from the top left of
/// the recipe's map, that pixel's start with the map's own step and precision; of a pixel with
/// several samples, the middle one. Throws BadInput.
TracePlan plan_trace(Recipe recipe, const std::optional<std::string>& pixel);

/// For a pixel of a refined map, changes the plan to the rung that gave the pixel its value.
void refine(TracePlan& plan, Backend& backend, Progress& progress);

/// What a map of this kind would hold for the plan's pendulum. It adds nothing to `progress`.
Outcome outcome_of(const TracePlan& plan, MapKind map, Backend& backend, Progress& progress);

}  // namespace chaosmap
