// Highway includes this file again for each instruction set.

#define HWY_TARGET_INCLUDE "cpu/instruction_sets.cpp"

#include "cpu/instruction_sets.h"

#include "cpu/targets.h"
// Highway reads that first.
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/lanes-inl.h"
#include "cpu/peak-inl.h"
#include "systems/double_pendulum/dispatch-inl.h"
#include "systems/double_pendulum/scalar_lanes.h"

#if HWY_TARGET & CHAOSMAP_SIMD_TARGETS
CHAOSMAP_BEGIN_TARGET

// In general_lanes.cpp.
Tally run_general_lanes(const Batch& batch, WorkQueue& queue, Progress& progress);

namespace {

Tally run_lanes(const Batch& batch, WorkQueue& queue, Progress& progress) {
  if (!batch.is_plain()) return run_general_lanes(batch, queue, progress);
  return dispatch(batch.experiment, LanesJob{batch, queue, progress});
}

}  // namespace
CHAOSMAP_END_TARGET
#endif

#if HWY_ONCE
namespace chaosmap {

const std::vector<InstructionSet>& instruction_sets() {
  static const std::vector<InstructionSet> sets = [] {
    std::vector<InstructionSet> found;
    const auto offer = [&](std::int64_t target, const InstructionSet& set) {
      if (set.run_lanes != nullptr && (hwy::SupportedTargets() & target) != 0) found.push_back(set);
    };
    offer(HWY_AVX3, {"avx512", HWY_CHOOSE_AVX3(run_lanes), HWY_CHOOSE_AVX3(fma_burst)});
    offer(HWY_AVX2, {"avx2", HWY_CHOOSE_AVX2(run_lanes), HWY_CHOOSE_AVX2(fma_burst)});
    offer(HWY_NEON, {"neon", HWY_CHOOSE_NEON(run_lanes), HWY_CHOOSE_NEON(fma_burst)});
    found.push_back(scalar_instruction_set());
    return found;
  }();
  return sets;
}

}  // namespace chaosmap
#endif
