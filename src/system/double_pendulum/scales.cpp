// A pendulum's natural step, and the rough sizes of its rates and forces.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "system/double_pendulum/double_pendulum.h"

namespace chaosmap::double_pendulum {
namespace {

/// A bound on how quickly the motion can change under gravity alone, in 1/s.
double rate_under_gravity(const Coefficients& lagrangian, const PhasePoint& point, Angles angles) {
  const auto [A, B, C, G1, G2] = lagrangian;
  // A falling pendulum is fast for moments and a spun one all the time, so spin counts double.
  const double w1 = 2 * std::abs(point.w1);
  const double w2 = 2 * std::abs(point.w2);
  double energy = 2 * (G1 + G2) + A * w1 * w1 / 2 + B * w1 * w2 + C * w2 * w2 / 2;
  if (angles == Angles::own) {
    // Only the energy beyond that of standing upright is spin. The rest could have come of a fall.
    const double spin = physics::energy_of(physics::pose_of(point), lagrangian).total - (G1 + G2);
    energy = 2 * (G1 + G2) + 4 * std::max(spin, 0.0);
  }

  // An arm is fastest when all the energy is kinetic, all of that is the arm's, and the arms are in
  // line, so that the inertia is least.
  const double upper = std::sqrt(2 * energy / (A - B * B / C));
  // A light lower arm never gets most of the energy: it only falls, and is flung by the elbow.
  const double flung = w2 + 2 * std::sqrt(G2 / C) + 3 * B / C * upper;
  const double lower = std::min(upper * std::sqrt(A / C), flung);
  // With a light upper mass the inertia dips sharply as the arms come into line, over this angle.
  const double dip = std::sqrt(1 - B * B / (A * C));
  return (upper + lower) / dip;
}

/// The start, or where its rates must be solved for, one that is as fast as any that has its energy
/// or its momenta. So a map's corners bound it, even if they are forbidden.
PhasePoint fastest_like(const PendulumConfig& config, const Start& start) {
  if (!config.rates.need_solving()) return physics::phase_point_of<double>(config, start);
  PhasePoint fastest{.theta = std::numbers::pi, .theta2 = std::numbers::pi};
  if (config.rates.by_energy) {
    const auto [A, B, C, G1, G2] =
        coefficients_of(config.model, physics::parameters_of<double>(start));
    fastest.w2 = std::sqrt(2 * std::max(start[Q::energy].hi - (G1 + G2), 0.0) / C);
    return fastest;
  }
  // The inertia is least with the arms in line.
  for (const double bend : {0.0, std::numbers::pi}) {
    Start in_line = start;
    in_line[Q::theta] = {0};
    in_line[Q::lower_angle] = {bend};
    const PhasePoint point = physics::phase_point_of<double>(config, in_line);
    fastest.w1 = std::max(fastest.w1, std::abs(point.w1));
    fastest.w2 = std::max(fastest.w2, std::abs(point.w2));
  }
  return fastest;
}

/// The pivot's greatest acceleration.
double pivot_acceleration(const physics::SiCoefficients<double>& si) {
  return std::hypot(si.drive_x, si.drive_y) * std::pow(si.drive_frequency, 2);
}

}  // namespace

double DoublePendulum::natural_step(const Start& start, Angles angles) const {
  const auto si = physics::si_coefficients_of<double>(start, config().model);
  const PhasePoint point = fastest_like(config(), start);
  // From the pivot, a drive looks like gravity that changes.
  const double shake = pivot_acceleration(si);
  Coefficients shaken = si.lagrangian;
  shaken.G1 += si.moment1 * shake;
  shaken.G2 += si.moment2 * shake;
  // In the tutorial's equations the lower arm turns with the sum of the two rates that are bounded.
  const double swing = config().model == Model::tutorial
                           ? 1.5 * rate_under_gravity(shaken, point, Angles::any)
                           : rate_under_gravity(shaken, point, angles);
  // A drive has to be followed, and it can whirl an arm round at its own rate.
  const double drive = shake > 0 ? 3 * si.drive_frequency : 0;

  // The sum of the rates at which friction alone would stop the two modes, with the arms in line.
  const auto [A, B, C, G1, G2] = si.lagrangian;
  const double friction = si.damping * (A + 2 * B + 2 * C) / (A * C - B * B);

  static const double usual =
      rate_under_gravity(coefficients_of(Model::point, {}), {}, Angles::any);
  return Experiment{}.dt / (std::max(swing + drive, friction) / usual);
}

Scales DoublePendulum::scales(const Start& start) const {
  const Parameters p = physics::parameters_of<double>(start);
  const auto si = physics::si_coefficients_of<double>(start, config().model);
  const auto [A, B, C, G1, G2] = si.lagrangian;
  const PhasePoint point = fastest_like(config(), start);
  const double w1 = std::abs(point.w1);
  const double w2 = std::abs(point.w2);

  // Each of these is 1 for the default pendulum, and scales as its dimension says.
  const double gravity = p.g / Parameters{}.g;
  const double length = (p.l1 + p.l2) / 2;
  const double rate = std::sqrt(gravity / length);

  std::vector<double> sizes(Q::count);
  sizes[Q::theta] = sizes[Q::lower_angle] = 1;
  sizes[Q::alpha] = sizes[Q::lower_rate] = sizes[Q::drive_frequency] = rate;
  sizes[Q::g] = length * rate * rate;
  sizes[Q::drive_x] = sizes[Q::drive_y] = length;
  // The lower arm carries the lower mass alone, so that sets the least inertia and tension.
  sizes[Q::damping] = p.m2 * p.l2 * p.l2 * rate;
  sizes[Q::energy] = G1 + G2;
  return {.small_rate = rate,
          .small_force = p.m2 * gravity,
          .small_value = std::min(rate, 1.0),
          .turning_rate = std::sqrt(G1 / A) + w1 + w2,
          .event_rate = std::sqrt(std::max(G1 / A, G2 / C)) + 2 * std::max(w1, w2),
          .tension = p.m2 * (p.g + pivot_acceleration(si) + p.l2 * w2 * w2 / 8),
          .quantities = sizes};
}

}  // namespace chaosmap::double_pendulum
