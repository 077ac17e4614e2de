#include "engine/precision.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "engine/maps.h"
#include "engine/view.h"
#include "physics/setup-inl.h"

namespace chaosmap {
namespace {

/// Where an axis's samples are hardest to tell apart.
struct Spacing {
  double pitch;
  double size;  ///< Of the numbers that the quantity is rounded like.
  bool angle;
};

Spacing spacing_of(const PlaneAxis& axis, const PlaneAxis& other) {
  const double step = axis.width.hi / axis.count;
  const double value =
      axis.logarithmic ? std::exp(axis.center.hi - axis.width.hi / 2) : std::abs(axis.center.hi);
  // A mass or a length only ever multiplies. Anything else is added to something near 1.
  const bool is_factor = axis.quantity >= Quantity::m1 && axis.quantity <= Quantity::l2;
  double size = is_factor ? value : std::max(value, 1.0);
  const bool angle = is_angle(axis.quantity);
  if (angle && is_angle(other.quantity) && !other.logarithmic) {
    size = std::max(size, std::abs(other.center.hi));  // theta2 is their sum.
  }
  return {.pitch = axis.logarithmic ? step * value : step, .size = size, .angle = angle};
}

/// The least pitch that rounding does not blur.
double resolution(Precision precision, const Spacing& spacing) {
  // There is nothing finer to turn to, so f64x2 is used down to where its grain is a sample wide.
  if (precision == Precision::f64x2) {
    return 9e-32 * (spacing.angle ? std::max(spacing.size / 4, 1.0) : spacing.size);
  }
  constexpr double margin = 32;  // For the rounding of the first few hundred steps.
  // An arm's sine and cosine are rounded to the precision, and its angle before that to a double.
  const double single = precision == Precision::f32 ? std::numeric_limits<float>::epsilon() : 0;
  return margin * std::max(single * (spacing.angle ? 1 : spacing.size),
                           spacing.size * std::numeric_limits<double>::epsilon());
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

int relative_cost(Precision precision) {
  constexpr std::array costs{1, 2, 35};
  return costs.at(static_cast<std::size_t>(precision));
}

double least_epsilon(Precision precision) {
  constexpr std::array least{2e-6, 4e-15, 1e-30};
  return least.at(static_cast<std::size_t>(precision));
}

std::optional<std::string> precision_shortfall(const Experiment& experiment, const Start& start) {
  const Precision precision = experiment.precision;
  // How far a step turns the upper arm. The less that is, the more rounding counts.
  const Mechanics& m = experiment.mechanics;
  const double turn =
      experiment.dt * (std::sqrt(m.G1 / m.A) + std::abs(start.w1) + std::abs(start.w2));
  // Roundings add up as the root of their number, and the default step turns an arm by 0.03.
  const double noise = turn > 0 ? std::sqrt(std::max(0.03 / turn, 1.0)) : 1;
  if (traits_of(experiment.map).has_twin &&
      experiment.epsilon < 20 * noise * least_epsilon(precision)) {
    return fmt::format("in {}, rounding is a visible part of an epsilon of {:g}; use {}",
                       name_of(precision), experiment.epsilon,
                       precision == Precision::f64x2 ? "a larger one"
                                                     : "--precision " + name_of(finer(precision)));
  }
  if (precision == Precision::f32 && experiment.damped && experiment.map == MapKind::separation) {
    return "friction brings twins closer than f32 can tell; use --precision f64";
  }
  if (precision == Precision::f32 && turn > 0 && turn < 1e-4) {
    return fmt::format("in f32, rounding swamps a step as short as {:g} s; use --precision f64",
                       experiment.dt);
  }
  return std::nullopt;
}

std::optional<std::string> window_shortfall(Precision precision, const Plane& plane) {
  for (const Spacing& spacing : {spacing_of(plane.x, plane.y), spacing_of(plane.y, plane.x)}) {
    const double least = resolution(precision, spacing);
    if (spacing.pitch >= least) continue;
    std::string way_out = "widen it, or take fewer samples";
    for (const Precision other : {Precision::f64x2, Precision::f64}) {
      if (spacing.pitch >= resolution(other, spacing))
        way_out = "use --precision " + name_of(other);
    }
    return fmt::format(
        "the window is too narrow for {}: samples are {:.2g} apart, and below {:.2g} the picture "
        "shows rounding; {}",
        name_of(precision), spacing.pitch, least, way_out);
  }
  return std::nullopt;
}

double least_pitch(Precision precision, Quantity quantity, double value) {
  const PlaneAxis axis{.quantity = quantity, .center = {value}};
  return resolution(precision, spacing_of(axis, axis));
}

double room_to_zoom(const Plane& plane) {
  const auto room = [](const Spacing& s) { return s.pitch / resolution(Precision::f64x2, s); };
  return std::min(room(spacing_of(plane.x, plane.y)), room(spacing_of(plane.y, plane.x)));
}

std::optional<std::string> precision_shortfall(const Experiment& experiment, const Plane& plane) {
  if (auto shortfall = window_shortfall(experiment.precision, plane)) return shortfall;
  return precision_shortfall(experiment, corners_of(plane));
}

std::optional<std::string> precision_shortfall(const Experiment& experiment,
                                               std::span<const Setup> extremes) {
  for (const Setup& corner : extremes) {
    Experiment there = experiment;
    there.mechanics = physics::rig_of<double>(corner, experiment.model).mechanics;
    if (auto shortfall = precision_shortfall(there, physics::start_of<double>(corner))) {
      return shortfall;
    }
  }
  return std::nullopt;
}

std::optional<std::string> precision_shortfall(const Experiment& experiment, const Grid& grid) {
  const auto of_angles = [](const GridAxis& axis) {
    return PlaneAxis{.center = {axis.center}, .width = {axis.width}, .count = axis.count};
  };
  const auto shortfall =
      window_shortfall(experiment.precision, {.x = of_angles(grid.x), .y = of_angles(grid.y)});
  return shortfall ? shortfall : precision_shortfall(experiment, grid.origin);
}

}  // namespace chaosmap
