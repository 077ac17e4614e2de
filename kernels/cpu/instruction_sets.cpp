// Highway includes this file again for each instruction set.

#define HWY_TARGET_INCLUDE "cpu/instruction_sets.cpp"

#include "cpu/instruction_sets.h"

#include "cpu/targets.h"
// This include must come after HWY_TARGET_INCLUDE is defined.
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/peak-inl.h"

#if HWY_ONCE
namespace chaosmap {
namespace {

std::vector<InstructionSet> sets_among(std::int64_t targets) {
  std::vector<InstructionSet> sets;
  const auto offer = [&](std::int64_t target, const InstructionSet& set) {
    if ((targets & HWY_TARGETS & target) != 0) sets.push_back(set);
  };
  offer(HWY_AVX3, {"avx512", Isa::avx512, HWY_CHOOSE_AVX3(fma_burst)});
  offer(HWY_AVX2, {"avx2", Isa::avx2, HWY_CHOOSE_AVX2(fma_burst)});
  offer(HWY_NEON, {"neon", Isa::neon, HWY_CHOOSE_NEON(fma_burst)});
  sets.push_back({"scalar", Isa::scalar, nullptr});
  return sets;
}

}  // namespace

std::vector<std::string> built_instruction_sets() {
  std::vector<std::string> names;
  for (const InstructionSet& set : sets_among(HWY_TARGETS)) names.push_back(set.name);
  return names;
}

const std::vector<InstructionSet>& instruction_sets() {
  static const std::vector<InstructionSet> sets = sets_among(hwy::SupportedTargets());
  return sets;
}

}  // namespace chaosmap
#endif
