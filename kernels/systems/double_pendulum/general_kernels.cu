#include "cuda/slice_job.cuh"
#include "systems/double_pendulum/dispatch-inl.h"

namespace chaosmap::gpu {

Tally run_general(const SliceJob& job) {
  return physics::dispatch_general(job.batch.experiment, job);
}

}  // namespace chaosmap::gpu
