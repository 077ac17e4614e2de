#include "plan/precision.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace chaosmap {
namespace {

/// Where an axis's samples are hardest to tell apart.
struct Spacing {
  double pitch;
  double size;  ///< Of the largest number that sets the quantity's rounding.
  bool angle;
};

Spacing spacing_of(const PlaneAxis& axis, const PlaneAxis& other, const Scales& scales) {
  const double step = axis.width.hi / axis.count;
  const double value =
      axis.logarithmic ? std::exp(axis.center.hi - axis.width.hi / 2) : std::abs(axis.center.hi);
  double size = std::max(value, scales.quantities[axis.quantity]);
  if (axis.angle && other.angle && !other.logarithmic) {
    size = std::max(size, std::abs(other.center.hi));  // The kernels may add the two.
  }
  return {.pitch = axis.logarithmic ? step * value : step, .size = size, .angle = axis.angle};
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
  // An angle's sine and cosine are rounded to the precision, and the angle before that to a double.
  const double single = precision == Precision::f32 ? std::numeric_limits<float>::epsilon() : 0;
  return margin * std::max(single * (spacing.angle ? 1 : spacing.size),
                           spacing.size * std::numeric_limits<double>::epsilon());
}

Warning axes_shortfall(Precision precision, const Axes& axes, const Scales& scales, double grain) {
  for (const Spacing& spacing :
       {spacing_of(axes.x, axes.y, scales), spacing_of(axes.y, axes.x, scales)}) {
    const double least = resolution(precision, spacing, grain);
    if (spacing.pitch >= least) continue;
    std::string way_out = "widen it, or take fewer samples";
    for (const Precision other : {Precision::f64x2, Precision::f64}) {
      if (spacing.pitch >= resolution(other, spacing, grain))
        way_out = fmt::format("use --precision {}", name_of(other));
    }
    return fmt::format(
        "the window is too narrow for {}: samples are {:.2g} apart, and below {:.2g} the picture "
        "shows rounding; {}",
        name_of(precision), spacing.pitch, least, way_out);
  }
  return std::nullopt;
}

/// Those of the default start. `starting_precision` must go by these, since old films rely on it.
Scales default_scales(const Plan& plan) {
  return plan.system->scales(plan.recipe.schema()->default_start());
}

Warning epsilon_shortfall(const Experiment& experiment, double margin) {
  const Precision precision = experiment.precision;
  if (!traits_of(experiment.map).has_twin) return std::nullopt;
  if (experiment.epsilon >= margin * least_epsilon(precision)) return std::nullopt;
  return fmt::format("in {}, rounding is a visible part of an epsilon of {:g}; use {}",
                     name_of(precision), experiment.epsilon,
                     precision == Precision::f64x2
                         ? "a larger one"
                         : fmt::format("--precision {}", name_of(finer(precision))));
}

/// The limits on the precision that apply however short the run is.
Warning starting_shortfall(const System& system, const Experiment& experiment, const Start& start) {
  // The less a step turns the state, the more rounding counts. The default step turns it by 0.03.
  const double turn = experiment.dt * system.scales(start).turning_rate;
  const double noise = turn > 0 ? std::sqrt(std::max(0.03 / turn, 1.0)) : 1;
  if (auto shortfall = epsilon_shortfall(experiment, 20 * noise)) return shortfall;
  if (experiment.precision != Precision::f32) return std::nullopt;
  if (experiment.map == MapKind::sali) {
    return "in f32, rounding takes regular orbits off their tori, and SALI's small values with "
           "them; use --precision f64";
  }
  const bool counts_steps = experiment.map == MapKind::megno || experiment.map == MapKind::value ||
                            experiment.map == MapKind::state || experiment.transient > 0 ||
                            experiment.period > 0;
  if (counts_steps && experiment.t_max / experiment.dt > 0x1p20) {
    return "in f32, sums over so many steps lose their digits; use --precision f64";
  }
  if (system.traits().damped && experiment.map == MapKind::separation) {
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
Warning buildup_shortfall(const Experiment& experiment) {
  if (experiment.precision == Precision::f64x2) return std::nullopt;
  const bool piloted = experiment.precision == Precision::f32;
  return epsilon_shortfall(experiment,
                           20 * (piloted ? buildup_of(experiment) : grain_of(experiment)));
}

/// An exponent is a growth over a time, so over a tiny one it magnifies the rounding of the growth.
/// That is measured in doubles, even in f64x2.
Warning duration_shortfall(const Experiment& experiment, double turning_rate) {
  const bool single = experiment.precision == Precision::f32;
  const double turn = (experiment.t_max - experiment.transient) * turning_rate;
  if (experiment.map != MapKind::lyapunov || turn == 0 || turn >= (single ? 1e-4 : 2e-13)) {
    return std::nullopt;
  }
  return fmt::format("in {}, rounding swamps the growth over a time as short as {:g} s; use {}",
                     name_of(experiment.precision), experiment.t_max,
                     single ? "--precision f64" : "a longer --t-max");
}

}  // namespace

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

Warning precision_shortfall(const Plan& plan) {
  const System& system = *plan.system;
  const Experiment& experiment = plan.experiment;
  for (const Start& corner : plan.corners) {
    for (const Warning& shortfall :
         {starting_shortfall(system, experiment, corner),
          duration_shortfall(experiment, system.scales(corner).turning_rate),
          buildup_shortfall(experiment), system.precision_shortfall(experiment, corner)}) {
      if (shortfall) return shortfall;
    }
  }
  return std::nullopt;
}

Warning pitch_shortfall(const Plan& plan, const Plane& plane) {
  return axes_shortfall(plan.experiment.precision, plane, plan.system->scales(plane.center()),
                        grain_of(plan.experiment));
}

Warning window_shortfall(const Plan& plan, Precision precision, const Axes& axes) {
  return axes_shortfall(precision, axes, default_scales(plan), 1);
}

double least_pitch(const Plan& plan, const Setting& quantity, double value) {
  const PlaneAxis axis{
      .quantity = quantity.quantity.index, .center = {value}, .angle = quantity.is_angle()};
  const Spacing spacing = spacing_of(axis, axis, plan.system->scales(plan.corners.front()));
  return resolution(plan.experiment.precision, spacing, grain_of(plan.experiment));
}

double zoom_headroom(const Plan& plan, const Axes& axes) {
  const auto headroom = [&](const PlaneAxis& axis, const PlaneAxis& other) {
    const Spacing spacing = spacing_of(axis, other, default_scales(plan));
    return spacing.pitch / resolution(Precision::f64x2, spacing);
  };
  return std::min(headroom(axes.x, axes.y), headroom(axes.y, axes.x));
}

Precision starting_precision(const Plan& plan, const Axes* axes, Precision cheapest) {
  Experiment experiment = plan.experiment;
  Precision& precision = experiment.precision;
  precision = cheapest;
  while (precision != Precision::f64x2 && axes != nullptr &&
         window_shortfall(plan, precision, *axes)) {
    precision = finer(precision);
  }
  const auto falls_short = [&](const Start& corner) {
    return starting_shortfall(*plan.system, experiment, corner).has_value();
  };
  while (precision != Precision::f64x2 && std::ranges::any_of(plan.corners, falls_short)) {
    precision = finer(precision);
  }
  return precision;
}

}  // namespace chaosmap
