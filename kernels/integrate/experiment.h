#pragma once

#include <cmath>
#include <cstdint>

#include "numbers/target.h"
#include "systems/double_pendulum/mechanics.h"

namespace chaosmap {

enum class MapKind { flip, divergence, separation, lyapunov, energy_error, tension };
enum class FlipRule { either, upper, lower, elbow, fall };
enum class Precision { f32, f64, f64x2 };
enum class Integrator { rk4, rk8 };

/// The kernels count a pendulum's steps in 32 bits.
constexpr double max_steps = 1e9;

/// What to do with each pendulum of a batch. With its start, this decides every bit of its value.
struct Experiment {
  Coefficients lagrangian =
      coefficients_of(Model::point, {});  ///< For starts that bring no parameters.
  MapKind map = MapKind::flip;
  FlipRule flip = FlipRule::either;
  double epsilon = 1e-4;  ///< What a twin adds to theta.
  double threshold = 1;   ///< The distance at which twins have diverged.
  double t_max = 30;
  double dt = 0.01;
  Precision precision = Precision::f32;
  bool use_energy_bound = true;  ///< Skip the pendulums that cannot flip.
  Integrator integrator = Integrator::rk4;
  Model model = Model::point;
  /// Whether any pendulum of the whole map has a moving pivot, or friction.
  bool driven = false, damped = false;
  /// The value of a flip is not its time but its kind: 1 or 2 for the upper arm, counter-clockwise
  /// or clockwise, and 3 or 4 for the lower arm or the elbow.
  bool names_flip = false;

  /// Whether the kernels that are specialised for speed can run it.
  constexpr bool is_plain() const {
    const bool plain_map =
        map == MapKind::flip ? flip != FlipRule::fall && !names_flip : map != MapKind::tension;
    return plain_map && integrator == Integrator::rk4 && precision != Precision::f64x2 &&
           model != Model::tutorial && !driven && !damped;
  }
};

/// The time up to t-max, cut into whole steps and a last one that may be shorter.
struct Schedule {
  Schedule(double longest_step, double duration)
      : dt(std::fmin(longest_step, duration)),
        t_max(duration),
        // The slack keeps a quotient that rounded up from ending in a step of almost no length.
        whole_steps(static_cast<std::int32_t>(std::ceil(t_max / dt * (1 - 1e-14))) - 1),
        last_step(t_max / dt - whole_steps) {}

  double dt;
  double t_max;
  std::int32_t whole_steps;
  double last_step;  ///< As a fraction of dt.
};

}  // namespace chaosmap
