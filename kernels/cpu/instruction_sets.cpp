// Highway includes this file again for each instruction set.

#define HWY_TARGET_INCLUDE "cpu/instruction_sets.cpp"
// Only vectors of a fixed size with a fused multiply-add, and always the portable fallback.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#define HWY_COMPILE_ALL_ATTAINABLE

#include "cpu/instruction_sets.h"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/lanes-inl.h"
#include "physics/dispatch-inl.h"

CHAOSMAP_BEGIN_TARGET
namespace {

struct LanesJob {
  const Batch& batch;
  WorkQueue& queue;
  Progress& progress;

  template <class Observer, class T>
  Tally run() const {
    return Lanes<Observer, T>(batch, queue, progress).run();
  }
};

Tally run_lanes(const Batch& batch, WorkQueue& queue, Progress& progress) {
  return dispatch(batch.experiment, LanesJob{batch, queue, progress});
}

}  // namespace
CHAOSMAP_END_TARGET

#if HWY_ONCE
namespace chaosmap {

const std::vector<InstructionSet>& instruction_sets() {
  static const std::vector<InstructionSet> sets = [] {
    std::vector<InstructionSet> found;
    const auto offer = [&](const char* name, std::int64_t target,
                           decltype(InstructionSet::run_lanes) run) {
      if (run != nullptr && (hwy::SupportedTargets() & target) != 0) found.push_back({name, run});
    };
    offer("avx512", HWY_AVX3, HWY_CHOOSE_AVX3(run_lanes));
    offer("avx2", HWY_AVX2, HWY_CHOOSE_AVX2(run_lanes));
    offer("neon", HWY_NEON, HWY_CHOOSE_NEON(run_lanes));
    found.push_back({"scalar", HWY_CHOOSE_FALLBACK(run_lanes)});
    return found;
  }();
  return sets;
}

}  // namespace chaosmap
#endif
