#include "system/double_pendulum/parts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "systems/double_pendulum/flip-inl.h"
#include "systems/double_pendulum/kernels.h"

namespace chaosmap::double_pendulum {
namespace {

std::string_view flip_title(FlipRule rule) {
  switch (rule) {
    case FlipRule::upper: return "Time until the upper arm flips";
    case FlipRule::lower: return "Time until the lower arm flips";
    case FlipRule::elbow: return "Time until the elbow folds over";
    case FlipRule::fall: return "Time until an arm falls below level";
    case FlipRule::either: break;
  }
  return "Time until either arm flips";
}

class DoublePendulum final : public System {
 public:
  DoublePendulum(const Recipe& recipe, const Scope& scope) : kernels_(config_of(recipe, scope)) {
    if (const double g = recipe.number("g"); g > 0) time_unit_ = std::sqrt(recipe.number("l1") / g);
  }

  const SystemKernels& kernels() const override { return kernels_; }

  SystemTraits traits() const override {
    const bool falls = config().flip == FlipRule::fall;
    return {.driven = config().driven,
            .damped = config().damped,
            .has_energy_bound = !config().driven,
            .twin_distance = std::numbers::sqrt2,  // Both arms turn by epsilon.
            .time_unit = time_unit_,
            .event_title = flip_title(config().flip),
            .event_legend = falls ? "time to fall (s)" : "time to flip (s)",
            .event_verb = falls ? "fell" : "flipped",
            .links = "either arm",
            .invariants = "the energy or an arm's length"};
  }

  double natural_step(const Start& start, Angles angles) const override {
    return double_pendulum::natural_step(config(), start, angles);
  }
  Scales scales(const Start& start) const override { return scales_of(config(), start); }
  std::string caption(const Start& start, std::span<const std::int32_t> axes) const override {
    return caption_of(config(), start, axes);
  }
  std::unique_ptr<Trajectory> trajectory(const Experiment& experiment,
                                         const Starts& starts) const override {
    return trajectory_of(kernels_.with_config(experiment), starts);
  }
  std::unique_ptr<Readout> readout(const Experiment& experiment,
                                   const Starts& starts) const override {
    return readout_of(kernels_.with_config(experiment), starts);
  }

  /// A mirror negates every angle and rate, and a sideways drive.
  bool is_symmetric(const Plane& plane) const override {
    const Start center = plane.center();
    const auto is_zero = [&](std::int32_t quantity) { return center[quantity].hi == 0; };
    const auto is_negated = [](const PlaneAxis& axis) {
      return axis.quantity <= Q::lower_rate && !axis.logarithmic;
    };
    constexpr std::array negated{Q::theta, Q::lower_angle, Q::alpha, Q::lower_rate, Q::drive_x};
    // The plain kernels' doubles could be off centre by a rounding.
    return is_negated(plane.x) && is_negated(plane.y) && std::ranges::all_of(negated, is_zero) &&
           config().grid.x.center == 0 && config().grid.y.center == 0;
  }

  bool rules_out_event(const Experiment& experiment, const Starts& starts,
                       std::int64_t index) const override {
    if (experiment.map != MapKind::flip || config().driven) return false;
    const PendulumExperiment own = kernels_.with_config(experiment);
    const auto [point, si] = physics::initial_condition_of<double>(own, starts, index);
    const auto energy = physics::energy_of(physics::pose_of(point), si.lagrangian, own.model);
    return physics::FlipBarrier(own, physics::Units(own.dt)).out_of_reach(energy, si.lagrangian);
  }

  Point sample_center(const Experiment& experiment, const Axes& axes,
                      SampleIndex sample) const override {
    if (!kernels_.with_config(experiment).reads_doubles()) {
      return System::sample_center(experiment, axes, sample);
    }
    return {config().grid.x.at(sample.column, axes.x.count),
            config().grid.y.at(axes.y.count - 1 - sample.row, axes.y.count)};
  }

  Warning precision_shortfall(const Experiment& experiment, const Start& start) const override {
    return swing_shortfall(kernels_.with_config(experiment), start);
  }
  std::vector<Warning> input_warnings(const Recipe& recipe, const RecipeUse& use) const override {
    return double_pendulum::input_warnings(recipe, use);
  }
  Warning idle_parameters(std::span<const Start> corners) const override {
    return idle_drive(corners);
  }

 private:
  const PendulumConfig& config() const { return kernels_.config(); }

  PendulumKernels kernels_;
  double time_unit_ = 1;
};

}  // namespace

std::shared_ptr<const System> make_system(const Recipe& recipe, const Scope& scope) {
  return std::make_shared<DoublePendulum>(recipe, scope);
}

}  // namespace chaosmap::double_pendulum
