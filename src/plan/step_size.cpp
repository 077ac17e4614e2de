#include "plan/step_size.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "plan/maps.h"
#include "systems/double_pendulum/pose-inl.h"
#include "systems/double_pendulum/setup-inl.h"

namespace chaosmap {
namespace {

constexpr Experiment standard;

using Angles = Agility::Angles;

double agility_under_gravity(const Coefficients& lagrangian, const PhasePoint& start,
                             Angles angles = Angles::any) {
  const auto [A, B, C, G1, G2] = lagrangian;
  // A falling pendulum is fast for moments and a spun one all the time, so spin counts double.
  const double w1 = 2 * std::abs(start.w1);
  const double w2 = 2 * std::abs(start.w2);
  double energy = 2 * (G1 + G2) + A * w1 * w1 / 2 + B * w1 * w2 + C * w2 * w2 / 2;
  if (angles == Angles::own) {
    // Only the energy beyond that of standing upright is spin. The rest could have come of a fall.
    const double spin = physics::energy_of(physics::pose_of(start), lagrangian).total - (G1 + G2);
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

double agility_of(const physics::SiCoefficients<double>& si, const PhasePoint& start, Model model,
                  Angles angles = Angles::any) {
  // From the pivot, a drive looks like gravity that changes.
  const double shake = std::hypot(si.drive_x, si.drive_y) * std::pow(si.drive_frequency, 2);
  Coefficients shaken = si.lagrangian;
  shaken.G1 += si.moment1 * shake;
  shaken.G2 += si.moment2 * shake;
  // In the tutorial's equations the lower arm turns with the sum of the two rates that are bounded.
  const double swing = model == Model::tutorial ? 1.5 * agility_under_gravity(shaken, start)
                                                : agility_under_gravity(shaken, start, angles);
  // A drive has to be followed, and it can whirl an arm round at its own rate.
  const double drive = shake > 0 ? 3 * si.drive_frequency : 0;
  // The sum of the rates at which friction alone would stop the two modes, with the arms in line.
  const auto [A, B, C, G1, G2] = si.lagrangian;
  const double friction = si.damping * (A + 2 * B + 2 * C) / (A * C - B * B);
  return std::max(swing + drive, friction);
}

double scaled_step(const Experiment& experiment, Agility agility) {
  // rk8 matches RK4's error at three times its step. But the least tension is read off the steps.
  const bool strides =
      experiment.integrator == Integrator::rk8 && experiment.map != MapKind::tension;
  const double usual = (strides ? 3 : 1) * standard.dt;
  const double ratio = agility.rate / agility_under_gravity(standard.lagrangian, {});
  return ratio == 0 ? usual : usual / ratio;
}

double round_down(double step) {
  // The small terms keep a step that is round but for its last bits from losing a whole digit.
  const int exponent = static_cast<int>(std::floor(std::log10(step) + 1e-9)) - 1;
  const double digits = std::floor(step / std::pow(10.0, exponent) + 1e-7);
  return std::stod(fmt::format("{}e{}", digits, exponent));
}

}  // namespace

Agility::Agility(const Experiment& experiment, const PhasePoint& start)
    : rate(agility_of({experiment.lagrangian}, start, experiment.model)) {}

Agility::Agility(const Experiment& experiment, std::span<const Setup> setups, Angles angles) {
  for (const Setup& setup : setups) {
    rate = std::max(rate, agility_of(physics::si_coefficients_of<double>(setup, experiment.model),
                                     physics::start_of<double>(setup), experiment.model, angles));
  }
}

double automatic_step(const Experiment& experiment, Agility agility) {
  const bool stops_early = !traits_of(experiment.map).event.empty();
  return stops_early ? round_down(scaled_step(experiment, agility))
                     : enduring_step(experiment, agility);
}

double enduring_step(const Experiment& experiment, Agility agility) {
  // The energy's error grows with the duration, and falls at least as the step to the method's
  // order.
  const double step = scaled_step(experiment, agility);
  const double usual = scaled_step(experiment, Agility(standard, PhasePoint{}));
  const double duration = (experiment.t_max / step) / (standard.t_max / usual);
  const double order = experiment.integrator == Integrator::rk8 ? 8 : 4;
  return round_down(step / std::pow(std::max(duration, 1.0), 1 / order));
}

double safer_step(const Experiment& experiment, Agility agility) {
  return std::min(enduring_step(experiment, agility), round_down(experiment.dt / 2));
}

}  // namespace chaosmap
