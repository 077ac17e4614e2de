// One pendulum in SI units and double precision: the way into a Pendulum, and the way out.
#if defined(CHAOSMAP_PHYSICS_POSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_PHYSICS_POSE_INL_H
#undef CHAOSMAP_PHYSICS_POSE_INL_H
#else
#define CHAOSMAP_PHYSICS_POSE_INL_H
#endif

#include <cmath>

#include "physics/pendulum-inl.h"
#include "physics/starts.h"

CHAOSMAP_BEGIN_TARGET

struct Pose {
  Pendulum<double> arms;  ///< Unit vectors, and rates in rad/s.
};

/// Like heading_of, but an angle that is a multiple of pi as nearly as doubles can say is exactly
/// that: whole diagonals of a map start upright, and must not lean by a rounding error.
CHAOSMAP_INLINE Heading<double> start_heading(double angle, const Start& start) {
  Heading<double> heading = heading_of(angle);
  const double rounding =
      0x1p-51 * (::fabs(start.theta) + ::fabs(start.theta2) + start.derived_from);
  if (::fabs(heading.sin) <= rounding && ::fabs(angle) > 1) heading.sin = 0;
  return heading;
}

CHAOSMAP_INLINE Pose pose_of(const Start& start) {
  const Heading<double> upper = start_heading(start.theta, start);
  const Heading<double> lower = start_heading(start.theta2, start);
  return {{{upper.sin, upper.cos, start.w1}, {lower.sin, lower.cos, start.w2}}};
}

template <class To, class From>
CHAOSMAP_INLINE Arm<To> rescaled(const Arm<From>& arm, double length, double time) {
  return {static_cast<To>(arm.sin * length), static_cast<To>(arm.cos * length),
          static_cast<To>(arm.rate * time)};
}

template <class T>
CHAOSMAP_INLINE double squared_length(const Arm<T>& arm) {
  return double{arm.sin} * arm.sin + double{arm.cos} * arm.cos;
}

template <class T>
CHAOSMAP_INLINE Pendulum<T> pendulum_of(const Pose& pose, const Units& units) {
  return {rescaled<T>(pose.arms.upper, units.reach, units.time),
          rescaled<T>(pose.arms.lower, 1, units.time)};
}

template <class T>
CHAOSMAP_INLINE Pose pose_of(const Pendulum<T>& pendulum, const Units& units) {
  const auto& [upper, lower] = pendulum;
  return {{rescaled<double>(upper, 1 / ::sqrt(squared_length(upper)), 1 / units.time),
           rescaled<double>(lower, 1 / ::sqrt(squared_length(lower)), 1 / units.time)}};
}

/// The larger relative error in an arm's length. A stepper keeps the lengths about as well as the
/// energy, but they also tell of a light arm, or a fast spin, whose errors the energy hardly sees.
template <class T>
CHAOSMAP_INLINE double length_error(const Pendulum<T>& pendulum, const Units& units) {
  const double upper = ::fabs(squared_length(pendulum.upper) / square(units.reach) - 1);
  const double lower = ::fabs(squared_length(pendulum.lower) - 1);
  return ::fmax(upper, lower) / 2;
}

struct Energy {
  double total;
  double scale;  ///< What errors are measured against: the range of V, plus T.
};

CHAOSMAP_INLINE Energy energy_of(const Pose& pose, const Mechanics& m) {
  const auto& [upper, lower] = pose.arms;
  const double T = m.A * upper.rate * upper.rate / 2 +
                   m.B * upper.rate * lower.rate * bend_of(pose.arms).cos +
                   m.C * lower.rate * lower.rate / 2;
  const double V = -m.G1 * upper.cos - m.G2 * lower.cos;
  return {.total = T + V, .scale = 2 * (m.G1 + m.G2) + T};
}

/// How far the energy has strayed since the start. Not finite if the pose is not.
CHAOSMAP_INLINE double energy_error(const Energy& start, const Pose& pose, const Mechanics& m) {
  const double change = ::fabs(energy_of(pose, m).total - start.total);
  return change == 0 ? 0 : change / start.scale;  // With no gravity and no motion, scale is 0.
}

CHAOSMAP_END_TARGET

#endif
