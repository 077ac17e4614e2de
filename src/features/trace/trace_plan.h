#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plan/map_plan.h"

namespace chaosmap {

/// The middle sample of a pixel, which is "X,Y" from the top left. Throws InvalidSetting.
SampleIndex sample_at(const std::string& pixel, const Recipe& recipe);

/// One start to follow. The experiment's map matters only if there is a `pixel`.
struct TracePlan : Plan {
  struct Pixel : SampleIndex {
    Axes axes;
  };

  std::optional<Pixel> pixel;
  std::shared_ptr<const Readout> readout;
  /// For a point of a map that is no pixel: its start, with a column for each of the map's axes.
  std::optional<StartTable> point;

  const Start& start() const { return corners.front(); }
  /// The plan must outlive them.
  Starts starts() const;
  std::unique_ptr<Trajectory> trajectory() const {
    return system->trajectory(experiment, starts());
  }

  /// Changes to the integrator, precision and step of a rung of a ladder.
  void take_method_of(const Experiment& rung);
};

/// With no `pixel`, the recipe's own start, by default in f64. With one, "X,Y" from the top left of
/// the recipe's map, that pixel's start with the map's own step and precision; of a pixel with
/// several samples, the middle one. Throws BadInput.
TracePlan plan_trace(Recipe recipe, const std::optional<std::string>& pixel);

/// The same for a pixel of a map that has been planned already.
TracePlan plan_pixel_of(const MapPlan& map, const std::string& pixel);

/// The same for any point of its plane, in the units of its axes. A refusal calls that `text`.
TracePlan plan_point_of(const MapPlan& map, const WidePoint& point, std::string_view text);

/// Throws InvalidSetting if the recipe's own start, which the readout is of, is forbidden.
void check_energy(const Recipe& recipe, const Readout& readout);

/// For a pixel of a refined map, changes the plan to the rung that gave the pixel its value.
void refine(TracePlan& plan, Backend& backend, Progress& progress);

/// An outcome with the value of each of its map's channels. Its own `value` is the first.
struct MapValue : Outcome {
  std::vector<double> channels;
};

/// What a map of this kind would hold for the plan's start, or `not_computed` if the system has no
/// such map. It adds nothing to `progress`.
MapValue outcome_of(const TracePlan& plan, MapKind map, Backend& backend, Progress& progress);

/// What the label that an outcome map would hold stands for, or nothing if it would hold none.
std::string name_of_outcome(const TracePlan& plan, Backend& backend, Progress& progress);

}  // namespace chaosmap
