// The double pendulum's numbers, and the choices that all the pendulums of a map share.
#pragma once

#include <array>
#include <cstdint>

#include "integrate/experiment.h"
#include "integrate/starts.h"
#include "numbers/target.h"

namespace chaosmap {

enum class Model {
  point,     ///< Bobs on massless arms.
  rods,      ///< Uniform bars.
  tutorial,  ///< `point`, with the elbow's rate where the lower arm's belongs. Not a real pendulum.
};

enum class FlipRule { either, upper, lower, elbow, fall };

/// Where each quantity is in a start.
struct PendulumQuantity {
  enum : std::int32_t {
    theta,
    lower_angle,  ///< phi or theta2.
    alpha,        ///< Or a momentum.
    lower_rate,   ///< beta, omega2 or a momentum.
    m1,
    m2,
    l1,
    l2,
    g,
    damping,
    drive_x,
    drive_y,
    drive_frequency,
    energy,
    count,
  };
};

/// Which rate or momentum a start's number for an arm stands for. `p-phi` is the same as p2.
enum class RateKind { alpha, p1, p_theta, beta, omega2, p2 };

/// How a start gives its rates.
struct StartRates {
  RateKind upper = RateKind::alpha, lower = RateKind::beta;
  bool by_energy =
      false;  ///< If so, the rate `solved` takes up the energy, and replaces its arm's.
  RateKind solved = RateKind::alpha;

  constexpr bool need_solving() const {
    return by_energy || upper != RateKind::alpha || lower == RateKind::p2;
  }
};

/// Both arms' angles from straight down, and their rates.
template <class Number>
struct BasicPhasePoint {
  Number theta{0}, theta2{0}, w1{0}, w2{0};
  /// If the angles were worked out from larger numbers, the size of those. It sets their rounding.
  double derived_from = 0;
};

/// Masses, lengths and gravity, in SI units.
template <class Number>
struct BasicParameters {
  Number m1{1}, m2{1}, l1{1}, l2{1}, g{9.81};
};

/// The coefficients of the Lagrangian T - V. With w1 and w2 the arms' absolute rates,
///
///     T = A w1²/2 + B w1 w2 cos(phi) + C w2²/2        V = -G1 cos(theta) - G2 cos(theta2)
template <class Number>
struct BasicCoefficients {
  Number A, B, C, G1, G2;
};

using PhasePoint = BasicPhasePoint<double>;
using Parameters = BasicParameters<double>;
using Coefficients = BasicCoefficients<double>;

template <class Number = double>
constexpr BasicCoefficients<Number> coefficients_of(Model model,
                                                    const BasicParameters<Number>& parameters) {
  const auto [m1, m2, l1, l2, g] = parameters;
  // Where an arm's mass is centred, and its moment of inertia about its joint, for m = l = 1.
  const Number center = Number(1) / Number(model == Model::rods ? 2.0 : 1.0);
  const Number inertia = Number(1) / Number(model == Model::rods ? 3.0 : 1.0);
  return {.A = (inertia * m1 + m2) * l1 * l1,
          .B = center * m2 * l1 * l2,
          .C = inertia * m2 * l2 * l2,
          .G1 = (center * m1 + m2) * g * l1,
          .G2 = center * m2 * g * l2};
}

/// A map of angles and rates, as the plain kernels read it. Its doubles are worked out from the
/// recipe's doubles, not rounded from the map's axes, and stored recipes depend on their last bits.
struct PlainGrid {
  struct Axis {
    PhasePoint direction;  ///< What one unit along the axis adds.
    double center = 0, width = 0;

    /// Counts from the middle, so that on a centred axis opposite samples are exact opposites.
    CHAOSMAP_INLINE double at(std::int32_t index, std::int32_t count) const {
      return center + (2 * index + 1 - count) * (width / (2 * count));
    }
  };

  PhasePoint origin;
  Axis x, y;

  /// For starts that are samples of the map.
  CHAOSMAP_INLINE PhasePoint at(const Starts& starts, std::int64_t index) const {
    const Axes& axes = starts.axes();
    const auto [row, column] = starts.sample(index);
    const double u = x.at(column, axes.x.count);
    const double v = y.at(axes.y.count - 1 - row, axes.y.count);
    return {.theta = origin.theta + u * x.direction.theta + v * y.direction.theta,
            .theta2 = origin.theta2 + u * x.direction.theta2 + v * y.direction.theta2,
            .w1 = origin.w1 + u * x.direction.w1 + v * y.direction.w1,
            .w2 = origin.w2 + u * x.direction.w2 + v * y.direction.w2,
            .derived_from = origin.derived_from};
  }
};

struct PendulumConfig {
  Model model = Model::point;
  FlipRule flip = FlipRule::either;
  /// Whether any pendulum of the whole map has a moving pivot, or friction.
  bool driven = false, damped = false;
  /// Whether the lower arm's angle counts from the vertical, or from the upper arm.
  bool absolute_angle = false;
  StartRates rates;
  double derived_from = 0;  ///< As in a PhasePoint.

  /// Whether the plain kernels suit the whole map, given a method that they have. The fixed values
  /// are then read as doubles, from the members below.
  bool suits_plain_kernels = false;
  Coefficients lagrangian = coefficients_of(Model::point, {});
  std::array<Wide, 4> angles_and_rates{};
  PlainGrid grid;
};

/// All that the pendulum's kernels are made from.
// NOLINTNEXTLINE(misc-multiple-inheritance): both are plain data.
struct PendulumExperiment : Experiment, PendulumConfig {
  /// Whether neither kind of kernel has an observer for it, so that the pendulum's Lagrangian is
  /// compiled as any other system's is.
  constexpr bool is_compiled() const {
    return map == MapKind::value || map == MapKind::state || map == MapKind::sali ||
           map == MapKind::megno || map == MapKind::basin ||
           (map == MapKind::lyapunov && transient > 0);
  }
  /// Whether the plain kernels have an observer for the map.
  constexpr bool has_plain_observer() const {
    if (gives_labels() || is_compiled()) return false;
    return map == MapKind::flip ? flip != FlipRule::fall : map != MapKind::tension;
  }
  constexpr bool reads_doubles() const {
    return suits_plain_kernels && !is_compiled() && integrator == Integrator::rk4 &&
           precision != Precision::f64x2;
  }
  /// Whether the plain kernels run it. The general ones round differently.
  constexpr bool is_plain() const { return reads_doubles() && has_plain_observer(); }
};

}  // namespace chaosmap
