#include "system/double_pendulum/double_pendulum.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "systems/double_pendulum/flip-inl.h"

namespace chaosmap::double_pendulum {
namespace {

std::string flip_title(FlipRule rule) {
  switch (rule) {
    case FlipRule::upper: return "Time until the upper arm flips";
    case FlipRule::lower: return "Time until the lower arm flips";
    case FlipRule::elbow: return "Time until the elbow folds over";
    case FlipRule::fall: return "Time until an arm falls below level";
    case FlipRule::either: break;
  }
  return "Time until either arm flips";
}

/// In the order of `AnyFlip::label`.
std::vector<std::string> outcomes_of(FlipRule rule) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& part, bool counts) {
    for (const char* way : {", counter-clockwise", ", clockwise"})
      names.push_back(counts ? part + way : "");
  };
  add("upper arm", rule != FlipRule::lower && rule != FlipRule::elbow);
  add(rule == FlipRule::elbow ? "elbow" : "lower arm", rule != FlipRule::upper);
  return names;
}

}  // namespace

DoublePendulum::DoublePendulum(const Recipe& recipe, const Scope& scope)
    : kernels_(config_of(recipe, scope), recipe, scope) {
  if (const double g = recipe.number("g"); g > 0) time_unit_ = std::sqrt(recipe.number("l1") / g);
}

SystemTraits DoublePendulum::traits() const {
  const bool falls = config().flip == FlipRule::fall;
  return {.driven = config().driven,
          .damped = config().damped,
          .has_energy_bound = !config().driven,
          .twin_distance = std::numbers::sqrt2,  // Both arms turn by epsilon.
          .time_unit = time_unit_,
          .flip = {flip_title(config().flip), falls ? "time to fall (s)" : "time to flip (s)",
                   falls ? "fell" : "flipped"},
          .outcomes = outcomes_of(config().flip),
          .drive = "a moving pivot",
          .links = "either arm",
          .invariants = "the energy or an arm's length"};
}

/// A mirror negates every angle and rate, and a sideways drive.
bool DoublePendulum::is_symmetric(const Plane& plane) const {
  const Start center = plane.center();
  const auto is_zero = [&](std::int32_t quantity) { return center[quantity].hi == 0; };
  const auto is_negated = [](const PlaneAxis& axis) {
    return axis.quantity <= Q::lower_rate && !axis.logarithmic;
  };
  constexpr std::array negated{Q::theta, Q::lower_angle, Q::alpha, Q::lower_rate, Q::drive_x};
  if (config().rates.by_energy) return false;  // Both of a mirrored pair take the greater root.
  // The plain kernels' doubles could be off centre by a rounding.
  return is_negated(plane.x) && is_negated(plane.y) && std::ranges::all_of(negated, is_zero) &&
         config().grid.x.center == 0 && config().grid.y.center == 0;
}

bool DoublePendulum::rules_out_event(const Experiment& experiment, const Starts& starts,
                                     std::int64_t index) const {
  const bool finds_flips = experiment.map == MapKind::flip || experiment.map == MapKind::outcome;
  if (!finds_flips || config().driven) return false;
  const PendulumExperiment own = kernels_.with_config(experiment);
  const auto [point, si] = physics::initial_condition_of<double>(own, starts, index);
  const auto energy = physics::energy_of(physics::pose_of(point), si.lagrangian, own.model);
  return physics::FlipBarrier(own, physics::Units(own.dt)).out_of_reach(energy, si.lagrangian);
}

Point DoublePendulum::sample_center(const Experiment& experiment, const Axes& axes,
                                    SampleIndex sample) const {
  if (!kernels_.with_config(experiment).reads_doubles() || config().rates.need_solving()) {
    return System::sample_center(experiment, axes, sample);
  }
  return {config().grid.x.at(sample.column, axes.x.count),
          config().grid.y.at(axes.y.count - 1 - sample.row, axes.y.count)};
}

}  // namespace chaosmap::double_pendulum
