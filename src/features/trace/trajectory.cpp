#include "features/trace/trajectory.h"

#include <cmath>
#include <numbers>

#include "integrate/trial-inl.h"
#include "systems/double_pendulum/twin-inl.h"

namespace chaosmap {
namespace {

/// The arm's angle, counted so that it is within half a turn of `near`.
double unwrapped(const physics::Arm<double>& arm, double near) {
  constexpr double turn = 2 * std::numbers::pi;
  const double angle = std::atan2(arm.sin, arm.cos);
  return angle + turn * std::round((near - angle) / turn);
}

template <class Number>
physics::Arm<double> in_doubles(const physics::Arm<Number>& arm) {
  return {double{arm.sin}, double{arm.cos}, double{arm.rate}};
}

template <class Observer, class T>
class TrajectoryIn final : public Trajectory {
 public:
  TrajectoryIn(const Experiment& experiment, const Starts& starts, const PhasePoint& start)
      : trial_(experiment),
        schedule_(experiment.dt, experiment.t_max),
        release_(trial_.release(starts, 0)),
        state_(release_.state),
        now_{.t = 0,
             .theta = start.theta,
             .theta2 = start.theta2,
             .pose = physics::pose_of(start),
             .errors = {},
             .distance = distance(state_),
             .twin = pose_of(state_, 1)} {}

  const Moment& now() const override { return now_; }
  bool at_end() const override { return steps_ > schedule_.whole_steps; }

  double next_time() const override {
    return steps_ < schedule_.whole_steps ? (steps_ + 1) * schedule_.dt : schedule_.t_max;
  }

  Moment peek(double t) const override {
    return moment_of(trial_.side_step(state_, static_cast<T>((t - now_.t) / schedule_.dt)), t);
  }

  void advance() override {
    state_ = steps_ < schedule_.whole_steps ? trial_.step(state_)
                                            : trial_.side_step(state_, trial_.next_length(steps_));
    now_ = moment_of(state_, next_time());
    ++steps_;
  }

 private:
  using Trial = physics::Trial<Observer, T>;
  using State = typename Trial::template State<T>;

  double distance(const State& state) const {
    return std::sqrt(double{trial_.observer().squared_distance(state)});
  }

  physics::Pose pose_of(const State& state, int which) const {
    const auto [upper, lower] =
        physics::pose_of(state.pendulums[which], trial_.observer().units).arms;
    return {{in_doubles(upper), in_doubles(lower)}};
  }

  Moment moment_of(const State& state, double t) const {
    const physics::Pose pose = pose_of(state, 0);
    return {.t = t,
            .theta = unwrapped(pose.arms.upper, now_.theta),
            .theta2 = unwrapped(pose.arms.lower, now_.theta2),
            .pose = pose,
            .errors = trial_.errors_of(state, release_.energies),
            .distance = distance(state),
            .stroke = stroke(state),
            .twin = pose_of(state, 1)};
  }

  static double stroke(const State& state) {
    if constexpr (physics::is_general<Observer>) return state.coefficients.phasor.cos.hi;
    return 1;
  }

  Trial trial_;
  Schedule schedule_;
  typename Trial::Release release_;
  State state_;
  Moment now_;
  std::int32_t steps_ = 0;
};

}  // namespace

Positions positions_of(const Moment& moment, const Parameters& parameters, Point drive) {
  const auto& [upper, lower] = moment.pose.arms;
  const Point elbow{drive.x * moment.stroke + parameters.l1 * upper.sin,
                    drive.y * moment.stroke - parameters.l1 * upper.cos};
  return {elbow, {elbow.x + parameters.l2 * lower.sin, elbow.y - parameters.l2 * lower.cos}};
}

std::unique_ptr<Trajectory> Trajectory::of(const Experiment& experiment, const PhasePoint& start) {
  return of(experiment, Starts{.list = &start, .count = 1});
}

std::unique_ptr<Trajectory> Trajectory::of(const Experiment& experiment, const Starts& starts) {
  Experiment twins = experiment;
  twins.map = MapKind::separation;
  const bool plain = twins.is_plain() && !starts.has_setups();
  const PhasePoint start =
      physics::initial_condition_of<double>(starts, 0, experiment.model, experiment.lagrangian)
          .start;
  const auto make = [&]<class T>(T /*precision*/) -> std::unique_ptr<Trajectory> {
    using physics::Separation;
    if constexpr (!physics::is_pair<T>) {
      if (plain) return std::make_unique<TrajectoryIn<Separation, T>>(twins, starts, start);
    }
    return std::make_unique<TrajectoryIn<physics::General<Separation>, T>>(twins, starts, start);
  };
  if (experiment.precision == Precision::f32) return make(float{});
  return experiment.precision == Precision::f64 ? make(double{}) : make(physics::F64x2{});
}

}  // namespace chaosmap
