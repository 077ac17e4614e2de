// Colours that fit, and a t-max that is auto, would flicker if each frame had a pilot of its own.
// So only a few evenly spaced knots have one, and the frames take a smooth curve past their
// results.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "plan/map_plan.h"

namespace chaosmap {

/// Whether a pilot measures the levels of its colours.
bool measures_levels(const Recipe& recipe);

/// Serves one leg of a film. Each pilot runs when a frame first needs it.
class Follower {
 public:
  /// The recipe at a share of the leg, with its `auto`s left in.
  using Course = std::function<Recipe(double share)>;

  /// The ends must be resolved, colours included. The knots cut the leg into so many `intervals`.
  Follower(const MapPlan& from, const MapPlan& to, Course course, int intervals);

  /// The recipe with numbers for its range of colours and any levels, and for t-max if that is auto
  /// at either end. They tend to the ends' own. Throws BadInput.
  Recipe settled(Recipe recipe, double share);

 private:
  using Levels = std::vector<double>;

  Recipe timed(Recipe recipe, double share);
  double time_at(int knot);
  const Levels& levels_at(int knot);

  Course course_;
  int intervals_;
  bool pilots_time_, pilots_levels_;
  std::map<int, double> times_;
  std::map<int, Levels> levels_;  ///< Values that divide the palette into equal parts.
};

}  // namespace chaosmap
