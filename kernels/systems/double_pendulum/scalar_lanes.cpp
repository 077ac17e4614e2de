// The scalar kernels have their own file so that they can be optimised less than the SIMD ones.

#define HWY_COMPILE_ONLY_SCALAR

#include "systems/double_pendulum/scalar_lanes.h"

#include "cpu/lanes-inl.h"
#include "cpu/peak-inl.h"
#include "systems/double_pendulum/dispatch-inl.h"

namespace chaosmap {
namespace {

Tally run_scalar_lanes(const Batch& batch, WorkQueue& queue, Progress& progress) {
  const physics::LanesJob job{batch, queue, progress};
  return batch.is_plain() ? physics::dispatch(batch.experiment, job)
                          : physics::dispatch_general(batch.experiment, job);
}

}  // namespace

InstructionSet scalar_instruction_set() { return {"scalar", run_scalar_lanes, physics::fma_burst}; }

}  // namespace chaosmap
