#pragma once

#include <memory>
#include <utility>

#include "backend.h"
#include "systems/compiled/code_cache.h"
#include "tape/compiled_trial.h"

namespace chaosmap {

struct TrialRoutines;
namespace gpu {
struct TrialModule;
}

/// The kernels of a system that is compiled at run time.
class CompiledKernels : public SystemKernels {
 public:
  /// The programs for an experiment. Any thread may ask, and equal experiments get the same object,
  /// so a back end can keep its own code for each.
  virtual std::shared_ptr<const tape::CompiledTrial> trial(const Experiment& experiment) const = 0;

  Tally run_lanes(Isa isa, const Batch& batch, WorkQueue& queue, Progress& progress) const final;
  Tally run_slice(const gpu::SliceJob& job) const final;

 private:
  /// For each instruction set and number of lanes.
  mutable CodeCache<std::pair<Isa, int>, TrialRoutines> routines_;
  /// For each GPU, by its index.
  mutable CodeCache<int, gpu::TrialModule> modules_;
};

}  // namespace chaosmap
