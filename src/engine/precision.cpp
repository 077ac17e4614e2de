#include "engine/precision.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/maps.h"

namespace chaosmap {
namespace {

/// The least difference between two start angles that rounding does not blur.
double resolution(Precision precision, const Grid& grid) {
  constexpr double margin = 32;  // For the rounding of the first few hundred steps.
  // An arm's sine and cosine are rounded to the precision, and its angle before that to a double.
  const double arm = precision == Precision::f32 ? std::numeric_limits<float>::epsilon() : 0;
  const double angle = std::max({1.0, std::abs(grid.x.center), std::abs(grid.y.center)});
  return margin * std::max(arm, angle * std::numeric_limits<double>::epsilon());
}

}  // namespace

std::string name_of(Precision precision) { return precision == Precision::f32 ? "f32" : "f64"; }

double least_epsilon(Precision precision) { return precision == Precision::f32 ? 2e-6 : 4e-15; }

std::optional<std::string> precision_shortfall(const Experiment& experiment, const Start& start) {
  // How far a step turns the upper arm. The less that is, the more rounding counts.
  const Mechanics& m = experiment.mechanics;
  const double turn =
      experiment.dt * (std::sqrt(m.G1 / m.A) + std::abs(start.w1) + std::abs(start.w2));
  // Roundings add up as the root of their number, and the default step turns an arm by 0.03.
  const double noise = turn > 0 ? std::sqrt(std::max(0.03 / turn, 1.0)) : 1;
  if (traits_of(experiment.map).has_twin &&
      experiment.epsilon < 20 * noise * least_epsilon(experiment.precision)) {
    return fmt::format("in {}, rounding is a visible part of an epsilon of {:g}; use {}",
                       name_of(experiment.precision), experiment.epsilon,
                       experiment.precision == Precision::f32 ? "--precision f64" : "a larger one");
  }
  if (experiment.precision == Precision::f32 && turn > 0 && turn < 1e-4) {
    return fmt::format("in f32, rounding swamps a step as short as {:g} s; use --precision f64",
                       experiment.dt);
  }
  return std::nullopt;
}

std::optional<std::string> precision_shortfall(const Experiment& experiment, const Grid& grid) {
  const double pitch = std::min(grid.x.width / grid.x.count, grid.y.width / grid.y.count);
  if (const double least = resolution(experiment.precision, grid); pitch < least) {
    return fmt::format(
        "the window is too narrow for {}: samples are {:.2g} apart, and below {:.2g} the picture "
        "shows rounding; {}",
        name_of(experiment.precision), pitch, least,
        pitch >= resolution(Precision::f64, grid) ? "use --precision f64" : "widen it");
  }
  return precision_shortfall(experiment, grid.origin);
}

Precision automatic_precision(Experiment experiment, const Grid& grid) {
  experiment.precision = Precision::f32;
  return precision_shortfall(experiment, grid) ? Precision::f64 : Precision::f32;
}

}  // namespace chaosmap
