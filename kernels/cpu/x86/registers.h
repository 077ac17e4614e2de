#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/x86/vector_code.h"

namespace chaosmap::x86 {

/// A register, a place in memory, or neither.
struct Operand {
  int reg = -1;
  Place place{};

  bool is_register() const { return reg >= 0; }
};

/// An instruction with its registers. The opcode `memory` now copies its operand to the result. At
/// most one operand is in memory, and one of a fused multiply-add's is also its result.
struct MachineInstruction {
  Opcode opcode;
  Operand result;
  std::array<Operand, 3> operands;
};

struct MachineBlock {
  std::vector<MachineInstruction> instructions;
  std::int32_t spills = 0;  ///< How many vectors of memory its spills need.
};

/// Where registers run short, it gives up the value whose next use is furthest off (Belady, 1966).
MachineBlock allocate_registers(const VectorCode& code, const Shape& shape);

}  // namespace chaosmap::x86
