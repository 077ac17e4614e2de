#pragma once

#include "backend.h"
#include "systems/double_pendulum/config.h"

namespace chaosmap {

/// Takes each batch to the plain kernels or the general ones.
class PendulumKernels : public SystemKernels {
 public:
  explicit PendulumKernels(const PendulumConfig& config) : config_(config) {}

  const PendulumConfig& config() const { return config_; }
  PendulumExperiment with_config(const Experiment& experiment) const {
    return {experiment, config_};
  }

  Tally run_lanes(Isa isa, const Batch& batch, WorkQueue& queue, Progress& progress) const override;
  Tally run_slice(const gpu::SliceJob& job) const override;

  /// A general pendulum carries its own coefficients, and perhaps a second word for each number.
  KernelCost cost(const Experiment& experiment) const override {
    return with_config(experiment).is_plain() ? KernelCost{} : KernelCost{.time = 2, .memory = 4};
  }

 private:
  // Each of these has a file of its own, so that they compile side by side.
  Tally run_scalar_lanes(const Batch& batch, WorkQueue& queue, Progress& progress) const;
  Tally run_general_slice(const gpu::SliceJob& job) const;

  PendulumConfig config_;
};

}  // namespace chaosmap
