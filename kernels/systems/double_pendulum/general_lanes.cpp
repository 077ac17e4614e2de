// The general kernels on SIMD lanes. Highway includes this file again for each instruction set.

#define HWY_TARGET_INCLUDE "systems/double_pendulum/general_lanes.cpp"

#include "cpu/targets.h"
// This include must come after HWY_TARGET_INCLUDE is defined.
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/lanes-inl.h"
#include "systems/double_pendulum/dispatch-inl.h"

#if HWY_TARGET & CHAOSMAP_SIMD_TARGETS
CHAOSMAP_BEGIN_TARGET

// NOLINTNEXTLINE(misc-use-internal-linkage): plain_lanes.cpp calls it.
Tally run_general_lanes(const PendulumExperiment& experiment, const LanesJob& job) {
  return dispatch_general(experiment, job);
}

CHAOSMAP_END_TARGET
#endif
