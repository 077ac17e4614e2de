// The scalar kernels have their own file so that they can be optimised less than the SIMD ones.

#define HWY_COMPILE_ONLY_SCALAR

#include "cpu/lanes-inl.h"
#include "systems/double_pendulum/dispatch-inl.h"
#include "systems/double_pendulum/kernels.h"

namespace chaosmap {

Tally PendulumKernels::run_scalar_lanes(const Batch& batch, WorkQueue& queue,
                                        Progress& progress) const {
  const PendulumExperiment experiment = with_config(batch.experiment);
  const physics::LanesJob job{batch, queue, progress};
  return experiment.is_plain() ? physics::dispatch_plain(experiment, job)
                               : physics::dispatch_general(experiment, job);
}

}  // namespace chaosmap
