#include "features/trace/spectrum.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>

namespace chaosmap {
namespace {

using physics::Tangent;

double dot(const Tangent& a, const Tangent& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Tangent unit(std::size_t axis) {
  Tangent tangent{};
  tangent[axis] = 1;
  return tangent;
}

/// Makes `tangent` a unit vector at right angles to the orthonormal `others`. Returns how long it
/// was once their part was gone.
double orthonormalize(Tangent& tangent, std::span<const Tangent> others) {
  for (const Tangent& other : others) {
    const double shared = dot(tangent, other);
    for (std::size_t i = 0; i < 4; ++i) tangent[i] -= shared * other[i];
  }
  const double length = std::sqrt(dot(tangent, tangent));
  for (double& part : tangent) part /= length;
  return length;
}

/// A unit vector at right angles to the orthonormal `others`: what is left of the axis that is
/// furthest from them.
Tangent complement(std::span<const Tangent> others) {
  Tangent best{};
  double most = 0;
  for (std::size_t axis = 0; axis < 4; ++axis) {
    Tangent candidate = unit(axis);
    if (const double left = orthonormalize(candidate, others); left > most) {
      most = left;
      best = candidate;
    }
  }
  return best;
}

/// The area in phase space that two tangents span, which Hamilton's equations preserve.
double symplectic_area(const Tangent& u, const Tangent& v, const physics::Pose& pose,
                       const Coefficients& m) {
  const physics::Heading<double> bend = physics::bend_of(pose.arms);
  const auto momenta_times_angles = [&](const Tangent& p, const Tangent& q) {
    const double coupling = m.B * bend.cos;
    const double d_coupling = -m.B * bend.sin * (p[1] - p[0]);
    return (m.A * p[2] + coupling * p[3] + d_coupling * pose.arms.lower.rate) * q[0] +
           (coupling * p[2] + m.C * p[3] + d_coupling * pose.arms.upper.rate) * q[1];
  };
  return momenta_times_angles(u, v) - momenta_times_angles(v, u);
}

/// Any orthonormal tangents would give the same exponents in the end. Here only the last spans any
/// area with the first, so it must shrink as the first grows, and the pairs show from the start.
std::array<Tangent, 4> first_tangents(const physics::Pose& pose, const Coefficients& lagrangian) {
  std::array<Tangent, 4> basis{physics::Lyapunov::first_tangent()};
  for (std::size_t i = 0; i < 4; ++i)
    basis[1][i] = symplectic_area(basis[0], unit(i), pose, lagrangian);
  orthonormalize(basis[1], std::span(basis).first(1));
  basis[2] = complement(std::span(basis).first(2));
  basis[3] = complement(std::span(basis).first(3));
  return {basis[0], basis[2], basis[3], basis[1]};
}

}  // namespace

Spectrum::Spectrum(const Experiment& experiment, const physics::Pose& start)
    : Spectrum(experiment, {experiment.lagrangian}, start) {}

Spectrum::Spectrum(const Experiment& experiment, const physics::SiCoefficients<double>& si,
                   const physics::Pose& start)
    : units_(Schedule(experiment.dt, experiment.t_max).dt),
      stepper_(experiment),
      coefficients_(physics::lane_coefficients_of<double>(si, units_)),
      drive_frequency_(si.drive_frequency),
      tangents_(first_tangents(start, si.lagrangian)) {}

void Spectrum::advance(const physics::Pose& pose, double seconds) {
  const auto pendulum = physics::pendulum_of<double>(pose, units_);
  const double length = seconds / (2 * units_.time);
  const double phase = drive_frequency_ * elapsed_;
  coefficients_.phasor = {physics::F64x2(std::sin(phase)), physics::F64x2(std::cos(phase))};
  for (std::size_t i = 0; i < 4; ++i) {
    std::array moved{physics::displaced(pendulum, tangents_[i], units_)};
    stepper_.move(moved, {&coefficients_}, &length);
    tangents_[i] = physics::tangent_of(moved[0], units_);
    log_growth_[i] += std::log(orthonormalize(tangents_[i], std::span(tangents_).first(i)));
  }
  elapsed_ += seconds;
}

std::array<double, 4> Spectrum::exponents() const {
  if (elapsed_ == 0) return {NAN, NAN, NAN, NAN};
  std::array<double, 4> exponents = log_growth_;
  for (double& exponent : exponents) exponent /= elapsed_;
  std::ranges::sort(exponents, std::greater{});
  return exponents;
}

}  // namespace chaosmap
