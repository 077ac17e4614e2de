#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "integrate/maps.h"

namespace chaosmap {

enum class Precision { f32, f64, f64x2 };
enum class Integrator { rk4, rk8 };

constexpr std::string_view name_of(Precision precision) {
  return std::array{"f32", "f64", "f64x2"}.at(static_cast<std::size_t>(precision));
}
constexpr std::string_view name_of(Integrator integrator) {
  return std::array{"rk4", "rk8"}.at(static_cast<std::size_t>(integrator));
}

/// The kernels count steps in 32 bits.
constexpr double max_steps = 1e9;

/// What to measure, and by which method. With a system and a start, this decides every bit of a
/// value.
struct Experiment {
  MapKind map = MapKind::flip;
  double epsilon = 1e-4;  ///< The offset of a twin.
  double threshold = 1;   ///< The distance at which twins have diverged.
  double t_max = 30;
  double dt = 0.01;
  Precision precision = Precision::f32;
  Integrator integrator = Integrator::rk4;
  bool use_energy_bound = true;  ///< Skip the starts that have too little energy for the event.
  /// The value is not the event's time but its label, a number from 1 that says which one it was.
  bool labels_event = false;
  double transient = 0;  ///< A tangent's growth, or a section's crossings, count from here on.
  /// If above zero, the drive's period, after each of which its phase begins afresh.
  double period = 0;
  double least_sali = 1e-12;    ///< A trial stops once its SALI is below this.
  std::int32_t state_size = 0;  ///< How many values the map `state` has for each start.
  /// A map of labels has a second value for each start: the time at which it got its label.
  bool keeps_times = false;

  /// How many values each start has. They lie side by side.
  constexpr std::int32_t channels() const { return own_channels() + (has_times() ? 1 : 0); }
  /// How many of those are the map's own, which leaves out the time beside a label.
  constexpr std::int32_t own_channels() const { return map == MapKind::state ? state_size : 1; }
  constexpr bool has_times() const { return keeps_times && traits_of(map).has_labels; }
  constexpr bool gives_labels() const { return labels_event || traits_of(map).has_labels; }

  auto operator<=>(const Experiment&) const = default;
};

/// The time up to t-max, cut into whole steps and a last one that may be shorter. Where there is a
/// period or a transient, the step is shortened until a whole number of steps make that up.
struct Schedule {
  explicit Schedule(const Experiment& experiment)
      : dt(step_of(experiment)),
        t_max(experiment.t_max),
        whole_steps(static_cast<std::int32_t>(steps_in(t_max, dt)) - 1),
        last_step(t_max / dt - whole_steps) {}

  /// The slack keeps a quotient that rounded up from ending in a step of almost no length.
  static double steps_in(double time, double step) { return std::ceil(time / step * (1 - 1e-14)); }

  static double step_of(const Experiment& experiment) {
    const double step = std::fmin(experiment.dt, experiment.t_max);
    const double divided = experiment.period > 0 ? experiment.period : experiment.transient;
    return divided > 0 ? divided / steps_in(divided, step) : step;
  }

  double dt;
  double t_max;
  std::int32_t whole_steps;
  double last_step;  ///< As a fraction of dt.
};

}  // namespace chaosmap
