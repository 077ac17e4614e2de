#include "cpu/bytecode.h"

#include <algorithm>
#include <cstddef>

namespace chaosmap {
namespace {

/// For each instruction, the position of the last that uses it, or its own if none does.
std::vector<std::size_t> last_uses(const tape::Block& block) {
  std::vector<std::size_t> last(block.size());
  for (std::size_t i = 0; i < block.size(); ++i) {
    last[i] = i;
    for (int k = 0; k < operand_count(block[i].op); ++k) last[block[i].operands[k]] = i;
  }
  return last;
}

/// The block's values get the scratch slots from `first` on, and `end` grows to include them.
std::vector<Bytecode::Instruction> translate(const tape::Block& block, std::int32_t first,
                                             std::int32_t& end) {
  std::vector<std::size_t> last_use = last_uses(block);
  std::vector<tape::Slot> slots(block.size());
  std::vector<std::int32_t> vacant;
  std::int32_t next = first;
  std::vector<Bytecode::Instruction> code;
  for (std::size_t i = 0; i < block.size(); ++i) {
    const tape::Instruction& source = block[i];
    slots[i] = source.slot;
    if (source.op == tape::Op::load) continue;

    Bytecode::Instruction instruction{.op = source.op, .constant = source.constant};
    for (int k = 0; k < operand_count(source.op); ++k) {
      const std::int32_t operand = source.operands[k];
      instruction.operands[k] = slots[operand];
      if (last_use[operand] == i && block[operand].op != tape::Op::load) {
        vacant.push_back(slots[operand].index);
        last_use[operand] = block.size();  // It may be another operand too.
      }
    }
    if (source.op != tape::Op::store) {
      if (vacant.empty()) vacant.push_back(next++);
      slots[i] = {tape::Area::scratch, vacant.back()};
      if (last_use[i] != i) vacant.pop_back();
    }
    instruction.result = slots[i];
    code.push_back(instruction);
  }
  end = std::max(end, next);
  return code;
}

}  // namespace

Bytecode::Bytecode(const tape::Program& program)
    : order(program.order), outputs(program.outputs), scratch(program.scratch) {
  for (const tape::Block& block : program.blocks) {
    blocks.push_back(translate(block, program.scratch, scratch));
  }
}

}  // namespace chaosmap
