#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "integrate/experiment.h"
#include "integrate/starts.h"
#include "plan/ladder.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// In one map, counting every sample of every pixel.
constexpr std::int64_t max_samples = std::int64_t{1} << 36;

/// A recipe that has been checked as a whole and resolved: all that is needed to compute a map.
struct MapPlan {
  Recipe recipe;  ///< With a record of what each `auto` became.
  Experiment experiment;
  Grid grid;
  bool mirrored = false;  ///< The lower half is the upper one, turned about the centre.
  std::vector<std::string> warnings;
  Plane plane;
  bool plain =
      true;  ///< The specialised kernels run it, from `grid`; else the general, from `plane`.
  Ladder ladder;
  double worth = 1;  ///< Multiplies all that the map adds to `Progress`.

  /// So many samples, from the one that is `first` in reading order.
  Starts starts(std::int64_t first, std::int64_t count) const;
  bool has_single_values() const {
    return experiment.precision == Precision::f32 && !ladder.refines;
  }
  bool verifies() const { return !ladder.rungs.empty(); }
  /// What one sample adds to `Progress`, with its checks.
  int sample_worth() const { return 1 + ladder.worth; }
  std::int64_t samples() const { return std::int64_t{grid.x.count} * grid.y.count; }
};

/// Those of its warnings that say that its precision or its step is too coarse.
std::vector<std::string> method_warnings(const MapPlan& plan);

/// Throws BadInput if the settings contradict each other or pass a limit.
MapPlan make_plan(Recipe recipe);

/// The same without the pilot, which takes milliseconds. It serves to check a recipe and to lay out
/// its picture, but an automatic precision may be too coarse.
MapPlan draft_plan(Recipe recipe);

}  // namespace chaosmap
