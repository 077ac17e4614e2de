// A trajectory among near neighbours, to show how they diverge.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "features/trace/trace_plan.h"

namespace chaosmap {

/// Where a linkage is, in metres from the middle of the pivot's stroke, with y upwards.
struct JointPositions {
  std::vector<Point> joints;  ///< The pivot is first.
  double distance;            ///< From the plan's own trajectory, as a divergence map measures it.
};

/// The joints of the readout's linkage, of which there are always two or more. A lone point is its
/// own pivot. With nothing to draw, that point is the first two coordinates, or a lone one and its
/// rate.
std::vector<Point> joints_of(const Readout& readout, std::span<const Coordinate> coordinates,
                             double drive);

/// One for each of those joints after the pivot.
std::vector<double> masses_of(const Readout& readout);

struct Snapshot {
  double t;
  double energy_error;  ///< Of the plan's own trajectory, where energy is conserved.
  /// The plan's own, then the neighbours, which add ε, -ε, 2ε, -2ε and so on to the first
  /// coordinate.
  std::vector<JointPositions> pendulums;
};

/// The part of the plane that a picture must hold, in metres.
struct Extent {
  Point center;
  double half_width, half_height;
};

/// All that the linkage can reach, if it says how far that is.
Extent extent_of(const Linkage& linkage);

/// The same, or if it does not say, all that the plan's start and its twin reach in so many
/// seconds. Throws Interrupted.
Extent extent_of(const TracePlan& plan, double seconds, const Progress& progress);

/// The plan's own trajectory has the bits that a map gives it. The first neighbour is its twin.
class Neighbours {
 public:
  Neighbours(const TracePlan& plan, int neighbours);

  /// For times that never decrease; past t-max, the last. Nothing once the integration of any of
  /// them has failed. Throws Interrupted.
  std::optional<Snapshot> at(double t, const Progress& progress);

 private:
  std::shared_ptr<const Readout> readout_;
  int neighbours_;
  std::vector<std::unique_ptr<Trajectory>> pairs_;  ///< Each has a neighbour for its twin.
};

}  // namespace chaosmap
