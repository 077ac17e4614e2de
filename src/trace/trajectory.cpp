#include "trace/trajectory.h"

#include <cmath>
#include <numbers>

#include "physics/trial-inl.h"
#include "physics/twin-inl.h"

namespace chaosmap {
namespace {

/// The arm's angle, counted so that it is within half a turn of `near`.
double unwrapped(const physics::Arm<double>& arm, double near) {
  constexpr double turn = 2 * std::numbers::pi;
  const double angle = std::atan2(arm.sin, arm.cos);
  return angle + turn * std::round((near - angle) / turn);
}

template <class T>
class TrajectoryIn final : public Trajectory {
 public:
  TrajectoryIn(const Experiment& experiment, const Start& start)
      : trial_(experiment),
        schedule_(experiment.dt, experiment.t_max),
        release_(trial_.release(start)),
        state_(release_.state),
        now_{.t = 0,
             .theta = start.theta,
             .theta2 = start.theta2,
             .pose = physics::pose_of(start),
             .errors = {},
             .distance = distance(state_)} {}

  const Moment& now() const override { return now_; }
  bool at_end() const override { return steps_ > schedule_.whole_steps; }

  double next_time() const override {
    return steps_ < schedule_.whole_steps ? (steps_ + 1) * schedule_.dt : schedule_.t_max;
  }

  Moment peek(double t) const override {
    return moment_of(trial_.side_step(state_, static_cast<T>((t - now_.t) / schedule_.dt)), t);
  }

  void advance() override {
    state_ = trial_.side_step(state_, trial_.next_length(steps_));
    now_ = moment_of(state_, next_time());
    ++steps_;
  }

 private:
  using Trial = physics::Trial<physics::Separation, T>;
  using State = typename Trial::template State<T>;

  double distance(const State& state) const {
    return std::sqrt(trial_.observer().squared_distance(state));
  }

  Moment moment_of(const State& state, double t) const {
    const physics::Pose pose = physics::pose_of(state.pendulums[0], trial_.observer().units);
    return {.t = t,
            .theta = unwrapped(pose.arms.upper, now_.theta),
            .theta2 = unwrapped(pose.arms.lower, now_.theta2),
            .pose = pose,
            .errors = trial_.errors_of(state, release_.energies),
            .distance = distance(state)};
  }

  Trial trial_;
  Schedule schedule_;
  typename Trial::Release release_;
  State state_;
  Moment now_;
  std::int32_t steps_ = 0;
};

}  // namespace

Positions positions_of(const Moment& moment, const Parameters& parameters) {
  const auto& [upper, lower] = moment.pose.arms;
  const Point elbow{parameters.l1 * upper.sin, -parameters.l1 * upper.cos};
  return {elbow, {elbow.x + parameters.l2 * lower.sin, elbow.y - parameters.l2 * lower.cos}};
}

std::unique_ptr<Trajectory> Trajectory::of(const Experiment& experiment, const Start& start) {
  if (experiment.precision == Precision::f32)
    return std::make_unique<TrajectoryIn<float>>(experiment, start);
  return std::make_unique<TrajectoryIn<double>>(experiment, start);
}

}  // namespace chaosmap
