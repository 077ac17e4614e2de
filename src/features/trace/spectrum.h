#pragma once

#include <array>

#include "integrate/experiment.h"
#include "systems/double_pendulum/stepper-inl.h"
#include "systems/double_pendulum/tangent-inl.h"

namespace chaosmap {

/// All four Lyapunov exponents along a trajectory, by Benettin's method: four tangent vectors are
/// carried through each step and made orthonormal again, and their stretchings add up.
class Spectrum {
 public:
  Spectrum(const Experiment& experiment, const physics::Pose& start);
  Spectrum(const Experiment& experiment, const physics::SiCoefficients<double>& si,
           const physics::Pose& start);

  /// Carries the tangents from `pose` through a step of so many seconds.
  void advance(const physics::Pose& pose, double seconds);

  /// In 1/s, largest first. The first tangent is the Lyapunov map's.
  std::array<double, 4> exponents() const;

 private:
  physics::Units units_;
  physics::Stepper<double> stepper_;
  physics::LaneCoefficients<double> coefficients_;
  double drive_frequency_;
  std::array<physics::Tangent, 4> tangents_;
  std::array<double, 4> log_growth_{};
  double elapsed_ = 0;
};

}  // namespace chaosmap
