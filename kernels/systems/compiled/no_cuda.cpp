// Stands in for the CUDA half where there is no nvcc.

#include "systems/compiled/kernels.h"

namespace chaosmap {

Tally CompiledKernels::run_slice(const gpu::SliceJob& job) const {
  return SystemKernels::run_slice(job);
}

}  // namespace chaosmap
