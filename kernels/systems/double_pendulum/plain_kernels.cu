#include "cuda/slice_job.cuh"
#include "systems/double_pendulum/dispatch-inl.h"
#include "systems/double_pendulum/kernels.h"

namespace chaosmap {

Tally PendulumKernels::run_slice(const gpu::SliceJob& job) const {
  const PendulumExperiment experiment = with_config(job.batch.experiment);
  return experiment.is_plain() ? physics::dispatch_plain(experiment, job) : run_general_slice(job);
}

}  // namespace chaosmap
