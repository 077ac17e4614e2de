#include "cpu/x86/vector_code.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <stdexcept>
#include <utility>

#include "cpu/word_format.h"

namespace chaosmap::x86 {
namespace {

/// The positions of the arithmetic as it was recorded, with each store right after its value. The
/// order of a derivation keeps few values alive, and the processor reorders for latency itself.
std::vector<std::int32_t> order_of(const tape::Block& block) {
  std::vector<std::int32_t> order;
  for (std::int32_t i = 0; i < std::ssize(block); ++i) {
    if (operand_count(block[i].op) > 0) order.push_back(i);
  }
  std::ranges::sort(order, {}, [&](std::int32_t i) {
    return std::pair(block[i].op == tape::Op::store ? block[i].operands[0] : i, i);
  });
  return order;
}

template <class Word>
class Lowering {
 public:
  Lowering(const tape::Block& block, const Shape& shape, Constants& constants)
      : block_(block),
        shape_(shape),
        constants_(constants),
        values_(shape.vectors, std::vector<std::int32_t>(block.size(), no_value)) {}

  /// The vectors take turns of several instructions. The processor overlaps turns that are near
  /// each other, and a vector that waits for its own needs few registers.
  VectorCode code() && {
    constexpr std::size_t turn = 32;
    const std::vector<std::int32_t> order = order_of(block_);
    for (std::size_t first = 0; first < order.size(); first += turn) {
      for (vector_ = 0; vector_ < shape_.vectors; ++vector_) {
        for (std::size_t i = first; i < std::min(first + turn, order.size()); ++i) {
          values_[vector_][order[i]] = lower(block_[order[i]]);
        }
      }
    }
    return std::move(code_);
  }

 private:
  using Format = WordFormat<Word>;
  using Bits = typename Format::Bits;
  static constexpr Bits sign_bit = std::bit_cast<Bits>(-Word(0));

  std::int32_t append(const VectorInstruction& instruction) {
    code_.push_back(instruction);
    return static_cast<std::int32_t>(code_.size()) - 1;
  }
  std::int32_t append(Opcode opcode, std::int32_t a, std::int32_t b = no_value,
                      std::int32_t c = no_value) {
    return append({opcode, {a, b, c}});
  }
  std::int32_t value_at(Place place) {
    return append({Opcode::memory, {no_value, no_value, no_value}, place});
  }

  /// All vectors share it.
  std::int32_t pattern(Bits bits) {
    const auto [entry, is_new] = patterns_.try_emplace(bits);
    if (is_new) entry->second = value_at(constants_.place_of(bits));
    return entry->second;
  }
  std::int32_t constant(Word value) { return pattern(std::bit_cast<Bits>(value)); }

  Place place_of(tape::Slot slot) const {
    return {static_cast<Place::Base>(slot.area), slot.index * shape_.vectors + vector_};
  }

  std::int32_t value_of(std::int32_t position) {
    const tape::Instruction& source = block_[position];
    if (source.op == tape::Op::constant) return constant(static_cast<Word>(source.constant));
    std::int32_t& value = values_[vector_][position];
    if (value == no_value) value = value_at(place_of(source.slot));
    return value;
  }

  std::int32_t lower(const tape::Instruction& instruction) {
    std::array<std::int32_t, 4> operands{};
    for (int k = 0; k < operand_count(instruction.op); ++k) {
      operands[k] = value_of(instruction.operands[k]);
    }
    const auto [a, b, c, d] = operands;
    using tape::Op;
    switch (instruction.op) {
      case Op::store:
        return append({Opcode::store, {a, no_value, no_value}, place_of(instruction.slot)});
      case Op::negate: return append(Opcode::bit_xor, a, pattern(sign_bit));
      case Op::absolute: return append(Opcode::bit_and, a, pattern(~sign_bit));
      case Op::square_root: return append(Opcode::square_root, a);
      case Op::reciprocal: return append(Opcode::divide, constant(1), a);
      case Op::power_of_two:
        return append(Opcode::shift_left, append(Opcode::add, a, constant(Format::biased_base)));
      case Op::exponent: return exponent(a);
      case Op::add: return append(Opcode::add, a, b);
      case Op::subtract: return append(Opcode::subtract, a, b);
      case Op::multiply: return append(Opcode::multiply, a, b);
      case Op::divide: return append(Opcode::divide, a, b);
      case Op::fma: return append(Opcode::fma, a, b, c);
      case Op::fms: return append(Opcode::fms, a, b, c);
      case Op::fnma: return append(Opcode::fnma, a, b, c);
      case Op::fnms: return append(Opcode::fnms, a, b, c);
      case Op::select_less: return select_less(a, b, c, d);
      case Op::constant:
      case Op::load: break;
    }
    throw std::logic_error("a value in memory needs no instruction");
  }

  std::int32_t exponent(std::int32_t a) {
    const std::int32_t biased = append(Opcode::shift_right, a);
    const std::int32_t offset = append(Opcode::bit_or, biased, constant(Format::unit_base));
    return append(Opcode::subtract, offset, constant(Format::biased_base));
  }

  /// x86's minimum and maximum give their second operand unless the comparison holds, so they
  /// treat NaNs and zeros just as the selection does.
  std::int32_t select_less(std::int32_t a, std::int32_t b, std::int32_t yes, std::int32_t no) {
    if (yes == a && no == b) return append(Opcode::minimum, yes, no);
    if (yes == b && no == a) return append(Opcode::maximum, yes, no);
    const std::int32_t mask = append(Opcode::less, a, b);
    return append(Opcode::blend, no, yes, shape_.avx512 ? no_value : mask);
  }

  const tape::Block& block_;
  Shape shape_;
  Constants& constants_;
  /// For each vector, the value of each of the block's instructions.
  std::vector<std::vector<std::int32_t>> values_;
  std::unordered_map<Bits, std::int32_t> patterns_;
  int vector_ = 0;
  VectorCode code_;
};

}  // namespace

Place Constants::place_of(std::uint64_t bits) {
  const auto [entry, is_new] = indices_.try_emplace(bits, static_cast<std::int32_t>(words_.size()));
  if (is_new) words_.push_back(bits);
  return {Place::constants, entry->second};
}

VectorCode lower(const tape::Block& block, const Shape& shape, Constants& constants) {
  if (shape.word == tape::Word::f32) return Lowering<float>(block, shape, constants).code();
  return Lowering<double>(block, shape, constants).code();
}

}  // namespace chaosmap::x86
