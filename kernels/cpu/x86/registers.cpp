#include "cpu/x86/registers.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

namespace chaosmap::x86 {
namespace {

class Allocator {
 public:
  Allocator(const VectorCode& code, const Shape& shape)
      : code_(code),
        avx512_(shape.avx512),
        values_(code.size()),
        later_uses_(code.size()),
        holders_(shape.registers(), no_value) {
    for (auto i = static_cast<std::int32_t>(code.size()); i-- > 0;) {
      const Operands& operands = code[i].operands;
      for (std::size_t k = 0; k < operands.size(); ++k) {
        if (operands[k] != no_value) later_uses_[i][k] = values_[operands[k]].next_use;
      }
      for (const std::int32_t operand : operands) {
        if (operand != no_value) values_[operand].next_use = i;
      }
    }
  }

  MachineBlock block() && {
    for (now_ = 0; now_ < std::ssize(code_); ++now_) {
      const VectorInstruction& instruction = code_[now_];
      for (std::size_t k = 0; k < instruction.operands.size(); ++k) {
        const std::int32_t operand = instruction.operands[k];
        if (operand != no_value) values_[operand].next_use = later_uses_[now_][k];
      }
      if (instruction.opcode == Opcode::memory) {
        values_[now_].place = instruction.place;
      } else if (instruction.opcode == Opcode::store) {
        store(instruction);
      } else if (instruction.opcode >= Opcode::fma) {
        fuse(instruction);
      } else {
        compute(instruction);
      }
      for (const std::int32_t operand : instruction.operands) {
        if (operand != no_value) forget_if_dead(operand);
      }
      forget_if_dead(now_);
    }
    return std::move(block_);
  }

 private:
  using Operands = std::array<std::int32_t, 3>;
  static constexpr std::int32_t never = std::numeric_limits<std::int32_t>::max();

  /// It may be in a register and in memory at once.
  struct Value : Operand {
    std::int32_t next_use = never;  ///< After the present instruction.
  };

  bool is_operand(std::int32_t value) const {
    return std::ranges::count(code_[now_].operands, value) > 0;
  }

  Operand operand_for(std::int32_t value) const {
    if (value == no_value) return {};
    const Value& held = values_[value];
    return held.is_register() ? Operand{held.reg} : Operand{.place = held.place};
  }

  MachineInstruction with_operands(Opcode opcode, const Operands& operands) const {
    const auto [a, b, c] = operands;
    return {opcode, {}, {operand_for(a), operand_for(b), operand_for(c)}};
  }

  void copy(const Operand& to, const Operand& from) {
    block_.instructions.push_back({to.is_register() ? Opcode::memory : Opcode::store, to, {from}});
  }

  /// How little it hurts to give up a register. A value that is in memory too needs no store.
  std::int64_t dispensability(std::int32_t value) const {
    if (value == no_value || values_[value].next_use == never) {
      return std::numeric_limits<std::int64_t>::max();
    }
    const std::int64_t distance = values_[value].next_use - now_;
    return values_[value].place.base == Place::nowhere ? distance : 2 * distance;
  }

  enum class Among { all, bystanders };

  int best_register(Among candidates) const {
    int best = 0;
    std::int64_t best_score = -1;
    for (int reg = 0; reg < std::ssize(holders_); ++reg) {
      const std::int32_t value = holders_[reg];
      if (value == no_value) return reg;
      const std::int64_t score = dispensability(value);
      if (score <= best_score || (candidates == Among::bystanders && is_operand(value))) continue;
      best = reg;
      best_score = score;
    }
    return best;
  }

  /// Gives a register to a value, and saves the one that it held if that is needed again.
  void assign(int reg, std::int32_t value) {
    if (holders_[reg] != no_value) {
      Value& old = values_[holders_[reg]];
      if (old.next_use != never && old.place.base == Place::nowhere) {
        if (vacant_spills_.empty()) vacant_spills_.push_back(block_.spills++);
        old.place = {Place::spills, vacant_spills_.back()};
        vacant_spills_.pop_back();
        copy({.place = old.place}, {reg});
      }
      old.reg = -1;
    }
    holders_[reg] = value;
    values_[value].reg = reg;
  }

  void fetch(std::int32_t value) {
    if (value == no_value || values_[value].is_register()) return;
    assign(best_register(Among::bystanders), value);
    copy({values_[value].reg}, {.place = values_[value].place});
  }

  /// For an operand that the instruction could read from memory itself.
  void fetch_if_wanted_soon(std::int32_t value) {
    constexpr int soon = 32;
    if (value == no_value || values_[value].is_register()) return;
    if (values_[value].next_use - now_ > soon) return;
    const std::int32_t rival = holders_[best_register(Among::bystanders)];
    if (dispensability(rival) / 2 > dispensability(value)) fetch(value);
  }

  void forget_if_dead(std::int32_t value) {
    Value& dead = values_[value];
    if (dead.next_use != never) return;
    if (dead.is_register()) holders_[dead.reg] = no_value;
    if (dead.place.base == Place::spills) vacant_spills_.push_back(dead.place.index);
    dead = {};
  }

  void store(const VectorInstruction& instruction) {
    fetch(instruction.operands[0]);
    Value& value = values_[instruction.operands[0]];
    copy({.place = instruction.place}, {value.reg});
    if (value.place.base == Place::nowhere) value.place = instruction.place;
  }

  void compute(const VectorInstruction& instruction) {
    auto [a, b, mask] = instruction.operands;
    if (instruction.opcode >= Opcode::add && is_better_in_register(b, a)) std::swap(a, b);
    fetch(a);
    fetch(mask);
    fetch_if_wanted_soon(b);
    MachineInstruction machine = with_operands(instruction.opcode, {a, b, mask});
    if (instruction.opcode != Opcode::less || !avx512_) {
      machine.result.reg = best_register(Among::all);
      assign(machine.result.reg, now_);
    }
    block_.instructions.push_back(machine);
  }

  bool is_better_in_register(std::int32_t a, std::int32_t b) const {
    return std::pair(!values_[a].is_register(), values_[a].next_use) <
           std::pair(!values_[b].is_register(), values_[b].next_use);
  }

  /// A fused multiply-add overwrites an operand, so the result's register first needs one of them.
  void fuse(const VectorInstruction& instruction) {
    Operands operands = instruction.operands;
    // One that dies in its register costs nothing, and one in memory may have had to be loaded
    // anyway.
    const auto cost_to_overwrite = [&](std::int32_t value) {
      const Value& held = values_[value];
      if (!held.is_register()) return std::pair(1, -dispensability(value));
      return std::pair(held.next_use == never ? 0 : 2, -dispensability(value));
    };
    const std::int32_t target = std::ranges::min(operands, {}, cost_to_overwrite);

    // Of two other values, only one may stay in memory. `no_value` sorts first.
    Operands others = operands;
    std::ranges::replace(others, target, no_value);
    std::ranges::sort(others);
    std::int32_t a = others[2];
    std::int32_t b = others[1];
    if (b != no_value) {
      if (is_better_in_register(b, a)) std::swap(a, b);
      fetch(a);
      fetch_if_wanted_soon(b);
    } else {
      fetch_if_wanted_soon(a);
    }

    MachineInstruction machine = with_operands(instruction.opcode, operands);
    const Operand source = operand_for(target);
    int reg = best_register(Among::bystanders);
    if (source.is_register() && dispensability(target) >= dispensability(holders_[reg])) {
      reg = source.reg;
    }
    assign(reg, now_);
    if (reg != source.reg) copy({reg}, source);
    machine.result = {reg};
    for (std::size_t k = 0; k < operands.size(); ++k) {
      if (operands[k] == target) machine.operands[k] = machine.result;
    }
    block_.instructions.push_back(machine);
  }

  const VectorCode& code_;
  bool avx512_;
  std::vector<Value> values_;
  /// For each operand of each instruction, the next instruction that uses it.
  std::vector<Operands> later_uses_;
  std::vector<std::int32_t> holders_;  ///< The value in each register.
  std::vector<std::int32_t> vacant_spills_;
  std::int32_t now_ = 0;
  MachineBlock block_;
};

}  // namespace

MachineBlock allocate_registers(const VectorCode& code, const Shape& shape) {
  return Allocator(code, shape).block();
}

}  // namespace chaosmap::x86
