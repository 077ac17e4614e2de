// Which precisions the settings alone rule out. `auto` takes none of those, and a chosen one earns
// a warning. The pilot judges what is left.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "integrate/experiment.h"
#include "integrate/starts.h"

namespace chaosmap {

std::string name_of(Precision precision);
std::string name_of(Integrator integrator);

/// As in "rk4 in f32, dt = 0.01 s".
std::string method_of(const Experiment& experiment);

/// The next one up, or the finest itself.
Precision finer(Precision precision);

/// Below this, rounding alone parts twins as fast as their offset does.
double least_epsilon(Precision precision);

/// Why the experiment's precision is too coarse for its epsilon, its steps or its swing, if it is.
std::optional<std::string> precision_shortfall(const Experiment& experiment,
                                               std::span<const Setup> extremes);

/// Why the experiment's precision is too coarse for those or for these samples, if it is.
std::optional<std::string> precision_shortfall(const Experiment& experiment, const Plane& plane);

/// Why this precision cannot tell the plane's samples apart even for a short time, if it cannot.
std::optional<std::string> window_shortfall(Precision precision, const Plane& plane);

/// The least difference that the experiment's rounding does not blur, between values of a quantity
/// near this one, for a pendulum like `typical`.
double least_pitch(const Experiment& experiment, const Setup& typical, Quantity quantity,
                   double value);

/// How many times narrower the window could be before even f64x2 blurred its samples.
double zoom_headroom(const Plane& plane);

/// The cheapest with no shortfall, or else the finest. `Samples` is a Plane, or any other
/// argument of a `precision_shortfall`.
template <class Samples>
Precision automatic_precision(Experiment experiment, const Samples& samples,
                              Precision cheapest = Precision::f32) {
  experiment.precision = cheapest;
  while (experiment.precision != Precision::f64x2 && precision_shortfall(experiment, samples)) {
    experiment.precision = finer(experiment.precision);
  }
  return experiment.precision;
}

/// The cheapest that tells the samples and the twins apart at the start, whatever rounding builds
/// up later. In the first release this was `auto`.
Precision starting_precision(Experiment experiment, const Plane& plane);

/// The same for starts that are no map, which takes nothing cheaper than `cheapest`.
Precision starting_precision(Experiment experiment, std::span<const Setup> extremes,
                             Precision cheapest);

}  // namespace chaosmap
