#include "features/trace/neighbours.h"

#include <algorithm>

#include "base/errors.h"
#include "systems/double_pendulum/setup-inl.h"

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

Neighbours::Neighbours(const TracePlan& plan, int neighbours)
    : parameters_(physics::parameters_of<double>(plan.setup)),
      drive_(plan.drive()),
      neighbours_(neighbours) {
  Experiment experiment = plan.experiment;
  for (int i = 0; i < std::max(neighbours, 1); ++i) {
    const int multiple = (i / 2 + 1) * (i % 2 == 0 ? 1 : -1);
    experiment.epsilon = multiple * plan.experiment.epsilon;
    pairs_.push_back(Trajectory::of(experiment, plan.starts()));
  }
}

std::optional<Snapshot> Neighbours::at(double t, const Progress& progress) {
  Snapshot snapshot{};
  for (const auto& pair : pairs_) {
    Moment moment = moment_at(*pair, t, progress);
    if (moment.errors.failed()) return std::nullopt;
    if (snapshot.pendulums.empty()) {
      snapshot = {moment.t, moment.errors.energy, {figurine_of(moment)}};
      snapshot.pendulums.front().distance = 0;
    }
    moment.pose = moment.twin;
    if (neighbours_ > 0) snapshot.pendulums.push_back(figurine_of(moment));
  }
  return snapshot;
}

JointPositions Neighbours::figurine_of(const Moment& moment) const {
  const auto [elbow, tip] = positions_of(moment, parameters_, drive_);
  return {{drive_.x * moment.stroke, drive_.y * moment.stroke}, elbow, tip, moment.distance};
}

}  // namespace chaosmap
