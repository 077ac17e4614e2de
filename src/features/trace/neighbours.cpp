#include "features/trace/neighbours.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/errors.h"

namespace chaosmap {
namespace {

Moment moment_at(Trajectory& trajectory, double t, const Progress& progress) {
  while (!trajectory.at_end() && trajectory.next_time() <= t && !trajectory.now().errors.failed()) {
    if (progress.cancelled) throw Interrupted();
    trajectory.advance();
  }
  const Moment& now = trajectory.now();
  return trajectory.at_end() || now.t >= t || now.errors.failed() ? now : trajectory.peek(t);
}

}  // namespace

std::vector<Point> joints_of(const Readout& readout, std::span<const Coordinate> coordinates,
                             double drive) {
  std::vector<Point> joints = readout.joints(coordinates, drive);
  if (joints.empty()) {
    const Coordinate& first = coordinates.front();
    joints = {{first.value, coordinates.size() > 1 ? coordinates[1].value : first.rate}};
  }
  if (joints.size() == 1) joints.push_back(joints.front());
  // A formula for a point may have no value, as the root of a negative number has none.
  for (Point& joint : joints) {
    if (!std::isfinite(joint.x + joint.y)) joint = {};
  }
  return joints;
}

std::vector<double> masses_of(const Readout& readout) {
  return readout.linkage.masses.empty() ? std::vector{1.0} : readout.linkage.masses;
}

Extent extent_of(const Linkage& linkage) {
  return {
      {}, linkage.reach + std::abs(linkage.stroke.x), linkage.reach + std::abs(linkage.stroke.y)};
}

Extent extent_of(const TracePlan& plan, double seconds, const Progress& progress) {
  if (plan.readout->linkage.reach > 0) return extent_of(plan.readout->linkage);
  constexpr int looks = 2000;
  Range x{HUGE_VAL, -HUGE_VAL};
  Range y = x;
  Neighbours twins(plan, 1);
  for (int look = 0; look <= looks; ++look) {
    const std::optional<Snapshot> snapshot = twins.at(seconds * look / looks, progress);
    if (!snapshot) break;
    for (const JointPositions& twin : snapshot->pendulums) {
      for (const Point& joint : twin.joints) {
        x = {std::min(x.lo, joint.x), std::max(x.hi, joint.x)};
        y = {std::min(y.lo, joint.y), std::max(y.hi, joint.y)};
      }
    }
  }
  if (x.lo > x.hi) return {{}, 1, 1};
  // The margin is for the other neighbours. A point that never moves gets a metre around it.
  const double longer = std::max(x.hi - x.lo, y.hi - y.lo);
  const double margin = longer > 0 ? 0.04 * longer : 1;
  return {{std::midpoint(x.lo, x.hi), std::midpoint(y.lo, y.hi)},
          (x.hi - x.lo) / 2 + margin,
          (y.hi - y.lo) / 2 + margin};
}

Neighbours::Neighbours(const TracePlan& plan, int neighbours)
    : readout_(plan.readout), neighbours_(neighbours) {
  Experiment experiment = plan.experiment;
  for (int i = 0; i < std::max(neighbours, 1); ++i) {
    const int multiple = (i / 2 + 1) * (i % 2 == 0 ? 1 : -1);
    experiment.epsilon = multiple * plan.experiment.epsilon;
    pairs_.push_back(plan.system->trajectory(experiment, plan.starts()));
  }
}

std::optional<Snapshot> Neighbours::at(double t, const Progress& progress) {
  Snapshot snapshot{};
  for (const auto& pair : pairs_) {
    const Moment moment = moment_at(*pair, t, progress);
    if (moment.errors.failed()) return std::nullopt;
    if (snapshot.pendulums.empty()) {
      snapshot = {
          moment.t, moment.errors.energy, {{joints_of(*readout_, moment.own, moment.drive), 0}}};
    }
    if (neighbours_ == 0) break;
    snapshot.pendulums.push_back(
        {joints_of(*readout_, moment.twin, moment.drive), moment.distance});
  }
  return snapshot;
}

}  // namespace chaosmap
