#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "system/system.h"
#include "systems/double_pendulum/initial_condition-inl.h"
#include "systems/double_pendulum/kernels.h"
#include "systems/double_pendulum/pose-inl.h"

namespace chaosmap::double_pendulum {

using Q = PendulumQuantity;

/// The pendulum's own kernels, and its compiled Lagrangian for the maps that those lack.
class AllKernels final : public PendulumKernels {
 public:
  AllKernels(const PendulumConfig& config, Recipe recipe, const Scope& scope);

  const SystemKernels& chosen_for(const Experiment& experiment) const override;
  /// It is made when it is first asked for. Throws BadInput.
  std::shared_ptr<const lagrangian::Model> model() const;

 private:
  Recipe recipe_;
  MapKind map_;
  std::vector<Start> corners_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const lagrangian::Model> model_;
};

class DoublePendulum final : public System {
 public:
  DoublePendulum(const Recipe& recipe, const Scope& scope);

  const SystemKernels& kernels() const override { return kernels_; }
  std::shared_ptr<const lagrangian::Model> model() const override { return kernels_.model(); }
  SystemTraits traits() const override;
  double natural_step(const Start& start, Angles angles) const override;
  Scales scales(const Start& start) const override;
  std::string caption(const Start& start, std::span<const std::int32_t> axes) const override;
  std::unique_ptr<Trajectory> trajectory(const Experiment& experiment,
                                         const Starts& starts) const override;
  std::unique_ptr<Readout> readout(const Experiment& experiment,
                                   const Starts& starts) const override;
  bool is_symmetric(const Plane& plane) const override;
  bool rules_out_event(const Experiment& experiment, const Starts& starts,
                       std::int64_t index) const override;
  Point sample_center(const Experiment& experiment, const Axes& axes,
                      SampleIndex sample) const override;
  Warning precision_shortfall(const Experiment& experiment, const Start& start) const override;
  std::vector<Warning> input_warnings(const Recipe& recipe, const RecipeUse& use) const override;
  Warning idle_parameters(std::span<const Start> corners) const override;

 private:
  const PendulumConfig& config() const { return kernels_.config(); }

  AllKernels kernels_;
  double time_unit_ = 1;
};

std::vector<Preset> presets();

/// Throws BadInput past the limits, and where the map is not defined.
PendulumConfig config_of(const Recipe& recipe, const Scope& scope);
/// Throws InvalidSetting for the tutorial's equations, which have none for `what`.
void require_lagrangian(const PendulumConfig& config, std::string_view what);
/// Only for bobs without friction is each arm's force one pull along it.
bool has_tensions(const PendulumConfig& config);
bool is_ever_nonzero(std::span<const Start> corners, std::int32_t quantity);

physics::Pose pose_of(std::span<const Coordinate> arms);

/// What the leading Lyapunov exponent tends to, for a pendulum with friction and no drive. That
/// comes to rest, where the linearised equations have constant coefficients.
std::optional<double> exponent_at_rest(const PendulumConfig& config, const Start& start);

}  // namespace chaosmap::double_pendulum
