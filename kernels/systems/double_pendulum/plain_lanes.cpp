// The plain kernels on SIMD lanes. Highway includes this file again for each instruction set.

#define HWY_TARGET_INCLUDE "systems/double_pendulum/plain_lanes.cpp"

#include "cpu/targets.h"
// This include must come after HWY_TARGET_INCLUDE is defined.
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/lanes-inl.h"
#include "systems/double_pendulum/dispatch-inl.h"
#include "systems/double_pendulum/kernels.h"

#if HWY_TARGET & CHAOSMAP_SIMD_TARGETS
CHAOSMAP_BEGIN_TARGET

// In general_lanes.cpp.
Tally run_general_lanes(const PendulumExperiment& experiment, const LanesJob& job);

namespace {

Tally run_simd_lanes(const PendulumExperiment& experiment, const Batch& batch, WorkQueue& queue,
                     Progress& progress) {
  const LanesJob job{batch, queue, progress};
  return experiment.is_plain() ? dispatch_plain(experiment, job)
                               : run_general_lanes(experiment, job);
}

}  // namespace

CHAOSMAP_END_TARGET
#endif

#if HWY_ONCE
namespace chaosmap {

Tally PendulumKernels::run_lanes(Isa isa, const Batch& batch, WorkQueue& queue,
                                 Progress& progress) const {
  Tally (*run)(const PendulumExperiment&, const Batch&, WorkQueue&, Progress&) = nullptr;
  if (isa == Isa::avx512) run = HWY_CHOOSE_AVX3(run_simd_lanes);
  if (isa == Isa::avx2) run = HWY_CHOOSE_AVX2(run_simd_lanes);
  if (isa == Isa::neon) run = HWY_CHOOSE_NEON(run_simd_lanes);
  return run != nullptr ? run(with_config(batch.experiment), batch, queue, progress)
                        : run_scalar_lanes(batch, queue, progress);
}

}  // namespace chaosmap
#endif
