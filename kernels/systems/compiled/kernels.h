#pragma once

#include <memory>

#include "backend.h"
#include "tape/compiled_trial.h"

namespace chaosmap {

/// The kernels of a system that is compiled at run time.
class CompiledKernels : public SystemKernels {
 public:
  /// The programs for an experiment. Any thread may ask, and equal experiments get the same object,
  /// so a back end can keep its own code for each.
  virtual std::shared_ptr<const tape::CompiledTrial> trial(const Experiment& experiment) const = 0;

  Tally run_lanes(Isa isa, const Batch& batch, WorkQueue& queue, Progress& progress) const final;
  Tally run_slice(const gpu::SliceJob& job) const final;
};

}  // namespace chaosmap
