#include "cpu/built_sets.h"

#include "cpu/targets.h"
// Highway reads that first.
#include <hwy/targets.h>

namespace chaosmap {

std::vector<std::string_view> built_instruction_sets() {
  std::vector<std::string_view> names;
  if constexpr ((HWY_TARGETS & HWY_AVX3) != 0) names.emplace_back("avx512");
  if constexpr ((HWY_TARGETS & HWY_AVX2) != 0) names.emplace_back("avx2");
  if constexpr ((HWY_TARGETS & HWY_NEON) != 0) names.emplace_back("neon");
  names.emplace_back("scalar");
  return names;
}

}  // namespace chaosmap
