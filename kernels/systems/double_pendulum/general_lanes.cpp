// The general pendulum's lanes. Highway includes this file again for each instruction set.

#define HWY_TARGET_INCLUDE "systems/double_pendulum/general_lanes.cpp"

#include "cpu/targets.h"
// Highway reads that first.
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/lanes-inl.h"
#include "systems/double_pendulum/dispatch-inl.h"

#if HWY_TARGET & CHAOSMAP_SIMD_TARGETS
CHAOSMAP_BEGIN_TARGET

// NOLINTNEXTLINE(misc-use-internal-linkage): instruction_sets.cpp calls it.
Tally run_general_lanes(const Batch& batch, WorkQueue& queue, Progress& progress) {
  return dispatch_general(batch.experiment, LanesJob{batch, queue, progress});
}

CHAOSMAP_END_TARGET
#endif
