// A Program as the interpreter takes it, with a slot for every value.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tape/program.h"

namespace chaosmap {

struct Bytecode {
  /// There are no loads, since an operand names its slot. A store copies one slot to another.
  struct Instruction {
    tape::Op op;
    tape::Slot result;
    std::array<tape::Slot, 4> operands;
    double constant;
  };

  explicit Bytecode(const tape::Program& program);

  std::vector<std::vector<Instruction>> blocks;
  std::vector<std::int32_t> order;
  std::int32_t outputs;
  /// The program's own slots and then the values', which are reused so that they stay in the cache.
  std::int32_t scratch;
};

}  // namespace chaosmap
