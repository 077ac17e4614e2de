#include "cuda/tile_job.cuh"
#include "physics/dispatch-inl.h"

namespace chaosmap::gpu {

Tally run_general(const TileJob& job) {
  return physics::dispatch_general(job.batch.experiment, job);
}

}  // namespace chaosmap::gpu
