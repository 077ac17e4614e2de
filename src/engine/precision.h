// What `--precision auto` becomes, and when a chosen precision earns a warning.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "physics/experiment.h"
#include "physics/starts.h"

namespace chaosmap {

std::string name_of(Precision precision);
std::string name_of(Integrator integrator);

/// As in "rk4 in f32, dt = 0.01 s".
std::string method_of(const Experiment& experiment);

/// The next one up, or the finest itself.
Precision finer(Precision precision);

/// Roughly, the time of a step on a CPU, against one in f32.
int relative_cost(Precision precision);

/// Below this, rounding alone parts twins as fast as their offset does.
double least_epsilon(Precision precision);

/// Why the experiment's precision is too coarse for its epsilon or its step, if it is.
std::optional<std::string> precision_shortfall(const Experiment& experiment, const Start& start);
std::optional<std::string> precision_shortfall(const Experiment& experiment,
                                               std::span<const Setup> extremes);

/// Why the experiment's precision is too coarse for those or for these samples, if it is.
std::optional<std::string> precision_shortfall(const Experiment& experiment, const Plane& plane);
std::optional<std::string> precision_shortfall(const Experiment& experiment, const Grid& grid);

/// Why this precision cannot tell the plane's samples apart, if it cannot.
std::optional<std::string> window_shortfall(Precision precision, const Plane& plane);

/// The least difference that rounding does not blur, between values of a quantity near this one.
double least_pitch(Precision precision, Quantity quantity, double value);

/// How many times narrower the window could be before even f64x2 blurred its samples.
double room_to_zoom(const Plane& plane);

/// The cheapest with no shortfall, or else the finest. `Samples` is a Start, a Plane or a Grid.
template <class Samples = Grid>
Precision automatic_precision(Experiment experiment, const Samples& samples,
                              Precision cheapest = Precision::f32) {
  experiment.precision = cheapest;
  while (experiment.precision != Precision::f64x2 && precision_shortfall(experiment, samples)) {
    experiment.precision = finer(experiment.precision);
  }
  return experiment.precision;
}

}  // namespace chaosmap
