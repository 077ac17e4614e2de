// A Moment's coordinates are theta and theta2, so both count from the vertical.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "system/double_pendulum/double_pendulum.h"
#include "system/trial_trajectory.h"
#include "systems/double_pendulum/general_motion-inl.h"
#include "systems/double_pendulum/twin-inl.h"

namespace chaosmap::double_pendulum {
namespace {

/// The arm, with its angle counted so that it is within half a turn of `near`.
template <class Number>
Coordinate coordinate_of(const physics::Arm<Number>& arm, double near) {
  constexpr double turn = 2 * std::numbers::pi;
  const double angle = std::atan2(double{arm.sin}, double{arm.cos});
  return {angle + turn * std::round((near - angle) / turn), double{arm.rate}, double{arm.sin},
          double{arm.cos}};
}

TangentVector unit_vector(std::size_t axis) {
  TangentVector tangent(4);
  tangent[axis] = 1;
  return tangent;
}

/// A unit vector at right angles to the orthonormal `others`: what is left of the axis that is
/// furthest from them.
TangentVector complement(std::span<const TangentVector> others) {
  TangentVector best(4);
  double most = 0;
  for (std::size_t axis = 0; axis < 4; ++axis) {
    TangentVector candidate = unit_vector(axis);
    if (const double left = orthonormalize(candidate, others); left > most) {
      most = left;
      best = candidate;
    }
  }
  return best;
}

/// The area in phase space that two tangents span, which Hamilton's equations preserve.
double symplectic_area(const TangentVector& u, const TangentVector& v, const physics::Pose& pose,
                       const Coefficients& m) {
  const physics::Heading<double> bend = physics::bend_of(pose.arms);
  const auto momenta_times_angles = [&](const TangentVector& p, const TangentVector& q) {
    const double coupling = m.B * bend.cos;
    const double d_coupling = -m.B * bend.sin * (p[1] - p[0]);
    return (m.A * p[2] + coupling * p[3] + d_coupling * pose.arms.lower.rate) * q[0] +
           (coupling * p[2] + m.C * p[3] + d_coupling * pose.arms.upper.rate) * q[1];
  };
  return momenta_times_angles(u, v) - momenta_times_angles(v, u);
}

/// The linearised motion, which is always in f64 and on the general stepper.
class Tangents {
 public:
  Tangents(const PendulumExperiment& experiment, const Start& start)
      : units_(Schedule(experiment).dt),
        stepper_(experiment),
        si_(physics::si_coefficients_of<double>(start, experiment.model)),
        coefficients_(physics::lane_coefficients_of<double>(si_, units_)) {}

  /// Any orthonormal tangents would give the same exponents in the end. Here only the last spans
  /// any area with the first, so it must shrink as the first grows, and the pairs show at once.
  std::vector<TangentVector> first(const physics::Pose& pose) const {
    const physics::Tangent leading = physics::Lyapunov::first_tangent();
    std::vector<TangentVector> basis{{leading.begin(), leading.end()}, TangentVector(4)};
    for (std::size_t i = 0; i < 4; ++i) {
      basis[1][i] = symplectic_area(basis[0], unit_vector(i), pose, si_.lagrangian);
    }
    orthonormalize(basis[1], std::span(basis).first(1));
    while (basis.size() < 4) basis.push_back(complement(basis));
    return {basis[0], basis[2], basis[3], basis[1]};
  }

  void carry(std::span<TangentVector> tangents, const Moment& from, double seconds) const {
    const auto pendulum = physics::pendulum_of<double>(pose_of(from.own), units_);
    const double length = seconds / (physics::step_length * units_.time);
    const double phase = si_.drive_frequency * from.t;
    auto coefficients = coefficients_;
    coefficients.phasor = {physics::F64x2(std::sin(phase)), physics::F64x2(std::cos(phase))};
    for (TangentVector& v : tangents) {
      std::array moved{physics::displaced(pendulum, {v[0], v[1], v[2], v[3]}, units_)};
      stepper_.move(moved, {&coefficients}, &length);
      std::ranges::copy(physics::tangent_of(moved[0], units_), v.begin());
    }
  }

 private:
  physics::Units units_;
  physics::Stepper<double> stepper_;
  physics::SiCoefficients<double> si_;
  physics::LaneCoefficients<double> coefficients_;
};

template <template <class, class, class> class Motion, class T>
class PendulumTrajectory final
    : public TrialTrajectory<physics::Trial<Motion, physics::Separation, T>, T> {
  using Base = TrialTrajectory<physics::Trial<Motion, physics::Separation, T>, T>;
  using Base::now_, Base::trial_;
  using typename Base::State;

 public:
  PendulumTrajectory(const PendulumExperiment& experiment, const Starts& starts)
      : Base(experiment, starts), tangents_(experiment, start_at(starts, 0)) {
    // The first moment has the start's own digits, and not their rounding to T.
    const PhasePoint point = physics::initial_condition_of<double>(experiment, starts, 0).point;
    first_pose_ = physics::pose_of(point);
    const auto [upper, lower] = first_pose_.arms;
    now_.own = {{point.theta, upper.rate, upper.sin, upper.cos},
                {point.theta2, lower.rate, lower.sin, lower.cos}};
    now_.twin = coordinates_of(this->state_, 1);
    now_.distance = distance_in(this->state_);
  }

  std::vector<TangentVector> first_tangents() const override {
    return tangents_.first(first_pose_);
  }
  void carry(std::span<TangentVector> tangents, const Moment& from, double seconds) const override {
    tangents_.carry(tangents, from, seconds);
  }

 private:
  std::vector<Coordinate> coordinates_of(const State& state, int which) const {
    const auto pose = physics::pose_of(state.pendulums[which], trial_.observer().units);
    return {coordinate_of(pose.arms.upper, now_.own[0].value),
            coordinate_of(pose.arms.lower, now_.own[1].value)};
  }

  double distance_in(const State& state) const {
    return std::sqrt(double{trial_.observer().squared_distance(state)});
  }

  Moment moment_of(const State& state, double t) const override {
    Moment moment{t, coordinates_of(state, 0), coordinates_of(state, 1), distance_in(state),
                  trial_.errors_of(state, this->release_.energies)};
    if constexpr (requires { state.coefficients; }) moment.drive = state.coefficients.phasor.cos.hi;
    return moment;
  }

  Tangents tangents_;
  physics::Pose first_pose_{};
};

template <class T>
std::unique_ptr<Trajectory> trajectory_in(const PendulumExperiment& twins, const Starts& starts) {
  if constexpr (!physics::is_pair<T>) {
    if (twins.is_plain()) {
      return std::make_unique<PendulumTrajectory<physics::PlainMotion, T>>(twins, starts);
    }
  }
  return std::make_unique<PendulumTrajectory<physics::GeneralMotion, T>>(twins, starts);
}

}  // namespace

physics::Pose pose_of(std::span<const Coordinate> arms) {
  return {{{arms[0].sin, arms[0].cos, arms[0].rate}, {arms[1].sin, arms[1].cos, arms[1].rate}}};
}

std::unique_ptr<Trajectory> DoublePendulum::trajectory(const Experiment& experiment,
                                                       const Starts& starts) const {
  PendulumExperiment twins = kernels_.with_config(experiment);
  twins.map = MapKind::separation;
  switch (experiment.precision) {
    case Precision::f32: return trajectory_in<float>(twins, starts);
    case Precision::f64: return trajectory_in<double>(twins, starts);
    case Precision::f64x2: break;
  }
  return trajectory_in<physics::F64x2>(twins, starts);
}

}  // namespace chaosmap::double_pendulum
