#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backend.h"

namespace chaosmap {

struct InstructionSet {
  std::string name;
  Isa isa;
  /// Does nothing but fused multiply-adds, and returns how many. It is null for scalar code, which
  /// calls a library for each.
  std::int64_t (*fma_burst)(Precision precision, std::int64_t rounds);
};

/// The instruction sets that the kernels were compiled for, whether or not this processor has them.
std::vector<std::string> built_instruction_sets();

/// The instruction sets that this processor can run, fastest first. The last is always "scalar".
const std::vector<InstructionSet>& instruction_sets();

}  // namespace chaosmap
