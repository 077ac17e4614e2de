#include "cuda/slice_job.cuh"
#include "systems/double_pendulum/dispatch-inl.h"
#include "systems/double_pendulum/kernels.h"

namespace chaosmap {

Tally PendulumKernels::run_general_slice(const gpu::SliceJob& job) const {
  return physics::dispatch_general(with_config(job.batch.experiment), job);
}

}  // namespace chaosmap
