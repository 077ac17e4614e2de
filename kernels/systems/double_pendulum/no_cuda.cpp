// Stands in for the CUDA kernels where there is no nvcc.

#include "systems/double_pendulum/kernels.h"

namespace chaosmap {

Tally PendulumKernels::run_slice(const gpu::SliceJob& job) const {
  return SystemKernels::run_slice(job);
}

}  // namespace chaosmap
