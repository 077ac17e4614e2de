// One pendulum in SI units and at least double precision, and its conversions to and from a
// Pendulum.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_POSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_POSE_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_POSE_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_POSE_INL_H
#endif

#include <cmath>

#include "systems/double_pendulum/pendulum-inl.h"

CHAOSMAP_BEGIN_TARGET

template <class Number>
struct BasicPose {
  Pendulum<Number> arms;  ///< Unit vectors, and rates in rad/s.
};

using Pose = BasicPose<double>;

template <class T>
using PoseFor = BasicPose<AtLeastDouble<T>>;
template <class T>
using PhasePointFor = BasicPhasePoint<AtLeastDouble<T>>;

template <class Number>
CHAOSMAP_INLINE double magnitude(const Number& x) {
  return ::fabs(double{x});
}

/// Like heading_of, but an angle that is a multiple of pi as nearly as its type can say is exactly
/// that: whole diagonals of a map start upright, and must not lean by a rounding error.
template <class Number>
CHAOSMAP_INLINE Heading<Number> start_heading(const Number& angle,
                                              const BasicPhasePoint<Number>& start) {
  Heading<Number> heading = heading_of(angle);
  const double rounding = (is_pair<Number> ? 0x1p-104 : 0x1p-51) *
                          (magnitude(start.theta) + magnitude(start.theta2) + start.derived_from);
  if (magnitude(heading.sin) <= rounding && magnitude(angle) > 1) heading.sin = Number(0);
  return heading;
}

template <class Number = double>
CHAOSMAP_INLINE BasicPose<Number> pose_of(const BasicPhasePoint<Number>& start) {
  const Heading<Number> upper = start_heading(start.theta, start);
  const Heading<Number> lower = start_heading(start.theta2, start);
  return {{{upper.sin, upper.cos, start.w1}, {lower.sin, lower.cos, start.w2}}};
}

template <class To, class From>
CHAOSMAP_INLINE Arm<To> rescaled(const Arm<From>& arm, const AtLeastDouble<From>& length,
                                 const AtLeastDouble<From>& time) {
  return {static_cast<To>(arm.sin * length), static_cast<To>(arm.cos * length),
          static_cast<To>(arm.rate * time)};
}

template <class T>
CHAOSMAP_INLINE AtLeastDouble<T> squared_length(const Arm<T>& arm) {
  return square(AtLeastDouble<T>{arm.sin}) + square(AtLeastDouble<T>{arm.cos});
}

template <class T>
CHAOSMAP_INLINE Pendulum<T> pendulum_of(const PoseFor<T>& pose, const Units& units) {
  using Number = AtLeastDouble<T>;
  return {rescaled<T>(pose.arms.upper, Number(units.reach), Number(units.time)),
          rescaled<T>(pose.arms.lower, Number(1), Number(units.time))};
}

template <class T>
CHAOSMAP_INLINE PoseFor<T> pose_of(const Pendulum<T>& pendulum, const Units& units) {
  using Number = AtLeastDouble<T>;
  const auto& [upper, lower] = pendulum;
  const Number per_time = reciprocal(Number(units.time));
  return {{rescaled<Number>(upper, reciprocal(square_root(squared_length(upper))), per_time),
           rescaled<Number>(lower, reciprocal(square_root(squared_length(lower))), per_time)}};
}

/// The larger relative error in an arm's length. A stepper keeps the lengths about as well as the
/// energy, but they also reveal the errors of a light arm or a fast spin, which hardly change the
/// energy. Infinite if the pendulum is not finite.
template <class T>
CHAOSMAP_INLINE double length_error(const Pendulum<T>& pendulum, const Units& units) {
  const double upper = ::fabs(double{squared_length(pendulum.upper)} / square(units.reach) - 1);
  const double lower = ::fabs(double{squared_length(pendulum.lower)} - 1);
  const double rates = magnitude(pendulum.upper.rate) + magnitude(pendulum.lower.rate);
  return upper + lower + rates < HUGE_VAL ? ::fmax(upper, lower) / 2 : HUGE_VAL;
}

template <class Number>
struct BasicEnergy {
  Number total;
  Number scale;  ///< What errors are measured against: the range of V, plus T.
};

using Energy = BasicEnergy<double>;

template <class Number = double>
CHAOSMAP_INLINE BasicEnergy<Number> energy_of(const BasicPose<Number>& pose,
                                              const BasicCoefficients<Number>& m,
                                              Model model = Model::point) {
  const auto& [upper, lower] = pose.arms;
  const Number w1 = upper.rate;
  const Number w2 = model == Model::tutorial ? lower.rate - w1 : lower.rate;
  const Number two(2);
  const Number T =
      m.A * w1 * w1 / two + m.B * w1 * w2 * bend_of(pose.arms).cos + m.C * w2 * w2 / two;
  const Number V = -m.G1 * upper.cos - m.G2 * lower.cos;
  return {.total = T + V, .scale = two * (m.G1 + m.G2) + T};
}

/// By what share of its scale the energy has risen. Not finite if the energy is not.
template <class Number>
CHAOSMAP_INLINE double energy_gain(const BasicEnergy<Number>& start,
                                   const BasicEnergy<Number>& now) {
  const double change{now.total - start.total};
  return change == 0 ? 0
                     : change / double{start.scale};  // With no gravity and no motion, scale is 0.
}

/// How far the energy has strayed since the start.
CHAOSMAP_INLINE double energy_error(const Energy& start, const Pose& pose, const Coefficients& m) {
  return ::fabs(energy_gain(start, energy_of(pose, m)));
}

CHAOSMAP_END_TARGET

#endif
