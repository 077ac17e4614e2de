#include "engine/step_size.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "engine/maps.h"

namespace chaosmap {
namespace {

constexpr Experiment standard;

/// How quickly the motion can change, in 1/s, from the worst start angles.
double agility(const Mechanics& mechanics, const Start& start) {
  const auto [A, B, C, G1, G2] = mechanics;
  // A falling pendulum is fast for moments and a spun one all the time, so spin counts double.
  const double w1 = 2 * std::abs(start.w1);
  const double w2 = 2 * std::abs(start.w2);

  // An arm is fastest when all the energy is kinetic, all of that is the arm's, and the arms are in
  // line, so that the inertia is least.
  const double energy = 2 * (G1 + G2) + A * w1 * w1 / 2 + B * w1 * w2 + C * w2 * w2 / 2;
  const double upper = std::sqrt(2 * energy / (A - B * B / C));
  // A light lower arm never gets most of the energy: it only falls, and is flung by the elbow.
  const double flung = w2 + 2 * std::sqrt(G2 / C) + 3 * B / C * upper;
  const double lower = std::min(upper * std::sqrt(A / C), flung);

  // With a light upper mass the inertia dips sharply as the arms come into line, over this angle.
  const double dip = std::sqrt(1 - B * B / (A * C));
  return (upper + lower) / dip;
}

double scaled_step(const Experiment& experiment, const Start& start) {
  const double ratio = agility(experiment.mechanics, start) / agility(standard.mechanics, {});
  return ratio == 0 ? standard.dt : standard.dt / ratio;
}

double round_down(double step) {
  // The small terms keep a step that is round but for its last bits from losing a whole digit.
  const int exponent = static_cast<int>(std::floor(std::log10(step) + 1e-9)) - 1;
  const double digits = std::floor(step / std::pow(10.0, exponent) + 1e-7);
  return std::stod(fmt::format("{}e{}", digits, exponent));
}

}  // namespace

double automatic_step(const Experiment& experiment, const Start& start) {
  const bool stops_early = !traits_of(experiment.map).event.empty();
  return stops_early ? round_down(scaled_step(experiment, start))
                     : enduring_step(experiment, start);
}

double enduring_step(const Experiment& experiment, const Start& start) {
  // The energy's error grows with the duration, and falls at least as the fourth power of the step.
  const double step = scaled_step(experiment, start);
  const double duration = (experiment.t_max / step) / (standard.t_max / standard.dt);
  return round_down(step / std::pow(std::max(duration, 1.0), 0.25));
}

double safer_step(const Experiment& experiment, const Start& start) {
  return std::min(enduring_step(experiment, start), round_down(experiment.dt / 2));
}

}  // namespace chaosmap
