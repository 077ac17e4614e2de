#include "features/trace/neighbours.h"

#include <algorithm>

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
          moment.t, moment.errors.energy, {{readout_->joints(moment.own, moment.drive), 0}}};
    }
    if (neighbours_ == 0) break;
    snapshot.pendulums.push_back({readout_->joints(moment.twin, moment.drive), moment.distance});
  }
  return snapshot;
}

}  // namespace chaosmap
