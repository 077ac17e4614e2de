#include "plan/precision.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "plan/maps.h"
#include "plan/scales.h"
#include "plan/view.h"
#include "systems/double_pendulum/pose-inl.h"
#include "systems/double_pendulum/setup-inl.h"

namespace chaosmap {
namespace {

using Shortfall = std::optional<std::string>;

/// Where an axis's samples are hardest to tell apart.
struct Spacing {
  double pitch;
  double size;  ///< Of the numbers that the quantity is rounded like.
  bool angle;
};

/// The size of what the equations add the quantity to. A mass or a length only ever multiplies.
double backdrop_of(Quantity quantity, const Scales& scales) {
  using enum Quantity;
  switch (quantity) {
    case theta:
    case lower_angle: return 1;
    case alpha:
    case lower_rate:
    case drive_frequency: return scales.rate;
    case g: return scales.length * scales.rate * scales.rate;
    case damping: return scales.damping;
    case drive_x:
    case drive_y: return scales.length;
    case m1:
    case m2:
    case l1:
    case l2: break;
  }
  return 0;
}

Spacing spacing_of(const PlaneAxis& axis, const PlaneAxis& other, const Scales& scales = {}) {
  const double step = axis.width.hi / axis.count;
  const double value =
      axis.logarithmic ? std::exp(axis.center.hi - axis.width.hi / 2) : std::abs(axis.center.hi);
  double size = std::max(value, backdrop_of(axis.quantity, scales));
  const bool angle = is_angle(axis.quantity);
  if (angle && is_angle(other.quantity) && !other.logarithmic) {
    size = std::max(size, std::abs(other.center.hi));  // theta2 is their sum.
  }
  return {.pitch = axis.logarithmic ? step * value : step, .size = size, .angle = angle};
}

/// How rounding has grown by the end, against a run of the default map's length or less. Roundings
/// add up as the root of their number.
double buildup_of(const Experiment& experiment) {
  constexpr Experiment usual;
  return std::sqrt(std::max(experiment.t_max / experiment.dt / (usual.t_max / usual.dt), 1.0));
}

/// Chaos magnifies rounding as much as it does the pitch, so where a map has detail at the scale of
/// its samples, their grain shows until the pitch is this many times what a short run needs.
double grain_of(const Experiment& experiment) { return 10 * buildup_of(experiment); }

/// The least pitch that rounding does not blur, where that has grown by `grain`.
double resolution(Precision precision, const Spacing& spacing, double grain = 1) {
  // There is nothing finer to turn to, so f64x2 is used down to where its grain is a sample wide.
  if (precision == Precision::f64x2) {
    return 9e-32 * (spacing.angle ? std::max(spacing.size / 4, 1.0) : spacing.size);
  }
  const double margin = 32 * grain;  // 32 is for the rounding of the first few hundred steps.
  // An arm's sine and cosine are rounded to the precision, and its angle before that to a double.
  const double single = precision == Precision::f32 ? std::numeric_limits<float>::epsilon() : 0;
  return margin * std::max(single * (spacing.angle ? 1 : spacing.size),
                           spacing.size * std::numeric_limits<double>::epsilon());
}

Shortfall pitch_shortfall(Precision precision, const Plane& plane, const Scales& scales,
                          double grain) {
  for (const Spacing& spacing :
       {spacing_of(plane.x, plane.y, scales), spacing_of(plane.y, plane.x, scales)}) {
    const double least = resolution(precision, spacing, grain);
    if (spacing.pitch >= least) continue;
    std::string way_out = "widen it, or take fewer samples";
    for (const Precision other : {Precision::f64x2, Precision::f64}) {
      if (spacing.pitch >= resolution(other, spacing, grain))
        way_out = "use --precision " + name_of(other);
    }
    return fmt::format(
        "the window is too narrow for {}: samples are {:.2g} apart, and below {:.2g} the picture "
        "shows rounding; {}",
        name_of(precision), spacing.pitch, least, way_out);
  }
  return std::nullopt;
}

/// About how far the upper arm turns in so many seconds.
double turn_in(double seconds, const Experiment& experiment, const PhasePoint& start) {
  const Coefficients& m = experiment.lagrangian;
  return seconds * (std::sqrt(m.G1 / m.A) + std::abs(start.w1) + std::abs(start.w2));
}

Shortfall epsilon_shortfall(const Experiment& experiment, double margin) {
  const Precision precision = experiment.precision;
  if (!traits_of(experiment.map).has_twin) return std::nullopt;
  if (experiment.epsilon >= margin * least_epsilon(precision)) return std::nullopt;
  return fmt::format(
      "in {}, rounding is a visible part of an epsilon of {:g}; use {}", name_of(precision),
      experiment.epsilon,
      precision == Precision::f64x2 ? "a larger one" : "--precision " + name_of(finer(precision)));
}

/// What holds however short the run is.
Shortfall starting_shortfall(const Experiment& experiment, const PhasePoint& start) {
  // The less a step turns an arm, the more rounding counts. The default step turns it by 0.03.
  const double turn = turn_in(experiment.dt, experiment, start);
  const double noise = turn > 0 ? std::sqrt(std::max(0.03 / turn, 1.0)) : 1;
  if (auto shortfall = epsilon_shortfall(experiment, 20 * noise)) return shortfall;
  if (experiment.precision != Precision::f32) return std::nullopt;
  if (experiment.damped && experiment.map == MapKind::separation) {
    return "friction brings twins closer than f32 can tell; use --precision f64";
  }
  if (turn > 0 && turn < 1e-4) {
    return fmt::format("in f32, rounding swamps a step as short as {:g} s; use --precision f64",
                       experiment.dt);
  }
  return std::nullopt;
}

/// Rounding parts twins more as their steps add up. What chaos adds to that, the pilot finds in
/// f32; in f64 it would take too long, so there the margin is wider.
Shortfall buildup_shortfall(const Experiment& experiment) {
  if (experiment.precision == Precision::f64x2) return std::nullopt;
  const bool piloted = experiment.precision == Precision::f32;
  return epsilon_shortfall(experiment,
                           20 * (piloted ? buildup_of(experiment) : grain_of(experiment)));
}

/// An exponent is a growth over a time, so over a tiny one it magnifies the rounding of the growth.
/// That is measured in doubles, even in f64x2.
Shortfall duration_shortfall(const Experiment& experiment, const PhasePoint& start) {
  const bool single = experiment.precision == Precision::f32;
  const double turn = turn_in(experiment.t_max, experiment, start);
  if (experiment.map != MapKind::lyapunov || turn == 0 || turn >= (single ? 1e-4 : 2e-13)) {
    return std::nullopt;
  }
  return fmt::format("in {}, rounding swamps the growth over a time as short as {:g} s; use {}",
                     name_of(experiment.precision), experiment.t_max,
                     single ? "--precision f64" : "a longer --t-max");
}

/// The kernels stop a damped swing of under 4e-15 in f32, or 4e-121 otherwise, but a drive could
/// have pumped it up. The margin is for a swing that shrinks at first.
Shortfall swing_shortfall(const Experiment& experiment, const Setup& setup) {
  if (!experiment.driven || !experiment.damped) return std::nullopt;
  const PhasePoint start = physics::start_of<double>(setup);
  const auto [upper, lower] = physics::pose_of(start).arms;
  const double swing = std::abs(upper.sin) + std::abs(lower.sin) +
                       experiment.dt * (std::abs(start.w1) + std::abs(start.w2)) +
                       std::abs(setup[Quantity::drive_x].hi) / scales_of(setup).length;
  const bool single = experiment.precision == Precision::f32;
  if (swing == 0 || swing >= (single ? 1e-9 : 1e-115)) return std::nullopt;
  return fmt::format(
      "in {}, friction stops a swing as small as {:.2g} before a drive can grow it; {}",
      name_of(experiment.precision), swing,
      single ? "use --precision f64" : "start from a larger one");
}

Experiment with_mechanics_of(const Setup& setup, Experiment experiment) {
  experiment.lagrangian = physics::si_coefficients_of<double>(setup, experiment.model).lagrangian;
  return experiment;
}

}  // namespace

std::string name_of(Precision precision) {
  constexpr std::array names{"f32", "f64", "f64x2"};
  return names.at(static_cast<std::size_t>(precision));
}

std::string name_of(Integrator integrator) { return integrator == Integrator::rk4 ? "rk4" : "rk8"; }

std::string method_of(const Experiment& experiment) {
  return fmt::format("{} in {}, dt = {:g} s", name_of(experiment.integrator),
                     name_of(experiment.precision), experiment.dt);
}

Precision finer(Precision precision) {
  return precision == Precision::f32 ? Precision::f64 : Precision::f64x2;
}

double least_epsilon(Precision precision) {
  constexpr std::array least{2e-6, 4e-15, 1e-30};
  return least.at(static_cast<std::size_t>(precision));
}

std::optional<std::string> precision_shortfall(const Experiment& experiment,
                                               std::span<const Setup> extremes) {
  for (const Setup& corner : extremes) {
    const Experiment there = with_mechanics_of(corner, experiment);
    const PhasePoint start = physics::start_of<double>(corner);
    for (const Shortfall& shortfall :
         {starting_shortfall(there, start), duration_shortfall(there, start),
          buildup_shortfall(there), swing_shortfall(there, corner)}) {
      if (shortfall) return shortfall;
    }
  }
  return std::nullopt;
}

std::optional<std::string> precision_shortfall(const Experiment& experiment, const Plane& plane) {
  const Scales scales = scales_of(physics::setup_at(plane, physics::F64x2(0), physics::F64x2(0)));
  if (auto shortfall = pitch_shortfall(experiment.precision, plane, scales, grain_of(experiment))) {
    return shortfall;
  }
  return precision_shortfall(experiment, corners_of(plane));
}

std::optional<std::string> window_shortfall(Precision precision, const Plane& plane) {
  return pitch_shortfall(precision, plane, Scales{}, 1);
}

double least_pitch(const Experiment& experiment, const Setup& typical, Quantity quantity,
                   double value) {
  const PlaneAxis axis{.quantity = quantity, .center = {value}};
  return resolution(experiment.precision, spacing_of(axis, axis, scales_of(typical)),
                    grain_of(experiment));
}

double zoom_headroom(const Plane& plane) {
  const auto room = [](const Spacing& s) { return s.pitch / resolution(Precision::f64x2, s); };
  return std::min(room(spacing_of(plane.x, plane.y)), room(spacing_of(plane.y, plane.x)));
}

Precision starting_precision(Experiment experiment, std::span<const Setup> extremes,
                             Precision cheapest) {
  const auto falls_short = [&](const Setup& corner) {
    return starting_shortfall(with_mechanics_of(corner, experiment),
                              physics::start_of<double>(corner))
        .has_value();
  };
  experiment.precision = cheapest;
  while (experiment.precision != Precision::f64x2 && std::ranges::any_of(extremes, falls_short)) {
    experiment.precision = finer(experiment.precision);
  }
  return experiment.precision;
}

Precision starting_precision(Experiment experiment, const Plane& plane) {
  Precision cheapest = Precision::f32;
  while (cheapest != Precision::f64x2 && window_shortfall(cheapest, plane)) {
    cheapest = finer(cheapest);
  }
  return starting_precision(experiment, corners_of(plane), cheapest);
}

}  // namespace chaosmap
