// What the files of this folder share. Each group is one file.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "system/system.h"
#include "systems/double_pendulum/initial_condition-inl.h"
#include "systems/double_pendulum/pose-inl.h"

namespace chaosmap::double_pendulum {

using Q = PendulumQuantity;

std::vector<Preset> presets();

std::shared_ptr<const System> make_system(const Recipe& recipe, const Scope& scope);

/// Throws BadInput past the limits, and where the map is not defined.
PendulumConfig config_of(const Recipe& recipe, const Scope& scope);
/// Only for bobs without friction is each arm's force one pull along it.
bool has_tensions(const PendulumConfig& config);
bool is_ever_nonzero(std::span<const Start> corners, std::int32_t quantity);

double natural_step(const PendulumConfig& config, const Start& start, Angles angles);
Scales scales_of(const PendulumConfig& config, const Start& start);

std::string caption_of(const PendulumConfig& config, const Start& start,
                       std::span<const std::int32_t> axes);

std::vector<Warning> input_warnings(const Recipe& recipe, const RecipeUse& use);
Warning idle_drive(std::span<const Start> corners);
Warning swing_shortfall(const PendulumExperiment& experiment, const Start& start);

std::unique_ptr<Trajectory> trajectory_of(PendulumExperiment experiment, const Starts& starts);
physics::Pose pose_of(std::span<const Coordinate> arms);

std::unique_ptr<Readout> readout_of(const PendulumExperiment& experiment, const Starts& starts);

/// What the leading Lyapunov exponent tends to, for a pendulum with friction and no drive. That
/// comes to rest, where the linearised equations have constant coefficients.
std::optional<double> exponent_at_rest(const PendulumConfig& config, const Start& start);

}  // namespace chaosmap::double_pendulum
