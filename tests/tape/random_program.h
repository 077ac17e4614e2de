// Seeded random programs and words to run them on, and the plainest evaluation of a program, which
// every back end must match.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <type_traits>
#include <utility>
#include <vector>

#include "tape/program.h"

namespace chaosmap::tape {

template <class T>
constexpr Word word_of = std::is_same_v<T, float> ? Word::f32 : Word::f64;

/// Whether two words have the same bits, or are both NaN.
template <class T>
bool same_word(T a, T b) {
  return (std::isnan(a) && std::isnan(b)) || (a == b && std::signbit(a) == std::signbit(b));
}

/// A word of ordinary size, or one time in `rarity` an awkward one.
template <class T>
T random_word(std::mt19937& random, unsigned rarity) {
  using Limits = std::numeric_limits<T>;
  const T fraction = static_cast<T>(static_cast<double>(random()) * 0x1p-32 +
                                    static_cast<double>(random()) * 0x1p-64);
  const std::array<T, 10> awkward{0,
                                  1,
                                  Limits::denorm_min(),
                                  Limits::min() * fraction,
                                  Limits::min(),
                                  std::sqrt(Limits::min()) * fraction,
                                  Limits::max(),
                                  Limits::max() * fraction,
                                  Limits::infinity(),
                                  Limits::quiet_NaN()};
  const T size = random() % rarity == 0 ? awkward[random() % awkward.size()] : 4 * fraction;
  return random() % 2 == 0 ? size : -size;
}

/// Writes blocks of every operation, in which more values are alive than there are registers.
template <class T>
class RandomBlock {
 public:
  RandomBlock(std::mt19937& random, const std::vector<Slot>& loads, int operations)
      : random_(random) {
    for (const Slot slot : loads) values_.push_back(append({.op = Op::load, .slot = slot}));
    for (int i = 0; i < operations; ++i) {
      const std::int32_t value = operation();
      // Left alone, NaNs and infinities would soon be all that there is to compare.
      values_.push_back(random_() % 4 == 0 ? clamp(value, -64, 64) : value);
    }
  }

  Block storing(const std::vector<Slot>& stores) && {
    for (const Slot slot : stores) append({.op = Op::store, .operands = {pick()}, .slot = slot});
    return std::move(block_);
  }

 private:
  std::int32_t append(const Instruction& instruction) {
    block_.push_back(instruction);
    return static_cast<std::int32_t>(block_.size()) - 1;
  }
  std::int32_t constant(T value) { return append({.op = Op::constant, .constant = value}); }

  /// As often one of the latest few, which makes repeated operands, as any at all.
  std::int32_t pick() {
    const std::size_t reach = random_() % 2 == 0 ? 4 : values_.size();
    return values_[values_.size() - 1 - random_() % reach % values_.size()];
  }

  /// A NaN becomes `low`.
  std::int32_t clamp(std::int32_t x, T low, T high) {
    const std::int32_t least = constant(low);
    const std::int32_t most = constant(high);
    const std::int32_t raised = append({Op::select_less, {least, x, x, least}});
    return append({Op::select_less, {raised, most, raised, most}});
  }

  std::int32_t operation() {
    using Limits = std::numeric_limits<T>;
    constexpr auto first = static_cast<unsigned>(Op::store);
    constexpr auto last = static_cast<unsigned>(Op::select_less);
    const auto op = static_cast<Op>(first + random_() % (last - first + 1));
    if (op == Op::store) return constant(random_word<T>(random_, 8));

    Instruction instruction{op};
    for (int k = 0; k < operand_count(op); ++k) instruction.operands[k] = pick();
    std::int32_t& a = instruction.operands[0];
    if (op == Op::exponent) a = clamp(a, Limits::min(), Limits::max());
    if (op == Op::square_root && random_() % 8 != 0) a = append({Op::absolute, {a}});
    if (op == Op::power_of_two) {
      const std::int32_t rounder = constant(T(1.5) / Limits::epsilon());
      a = clamp(a, Limits::min_exponent - 1, Limits::max_exponent - 1);
      a = append({Op::subtract, {append({Op::add, {a, rounder}}), rounder}});
    }
    return append(instruction);
  }

  std::mt19937& random_;
  Block block_;
  std::vector<std::int32_t> values_;
};

/// It has 6 inputs, 3 parameters and 24 outputs, and about so many operations a block. With an even
/// seed it is one block, and with an odd one it calls a function three times.
template <class T>
Program random_program(unsigned seed, int operations) {
  std::mt19937 random(seed);
  Program program{.word = word_of<T>, .inputs = 6, .parameters = 3, .outputs = 24};
  const auto slots = [](Area area, std::int32_t first, std::int32_t count) {
    std::vector<Slot> range(count);
    for (std::int32_t i = 0; i < count; ++i) range[i] = {area, first + i};
    return range;
  };
  const auto add_block = [&](std::vector<Slot> loads, const std::vector<Slot>& stores) {
    for (const Slot slot : slots(Area::parameters, 0, program.parameters)) loads.push_back(slot);
    program.blocks.push_back(RandomBlock<T>(random, loads, operations).storing(stores));
  };

  const std::vector<Slot> inputs = slots(Area::inputs, 0, program.inputs);
  const std::vector<Slot> outputs = slots(Area::outputs, 0, program.outputs);
  if (seed % 2 == 0) {
    add_block(inputs, outputs);
    program.order = {0};
    return program;
  }
  const std::vector<Slot> arguments = slots(Area::scratch, 0, 12);
  const std::vector<Slot> results = slots(Area::scratch, 12, 12);
  program.scratch = 24;
  add_block(inputs, arguments);
  add_block(arguments, results);
  add_block(results, arguments);
  add_block(results, outputs);
  program.order = {0, 1, 2, 1, 2, 1, 3};
  return program;
}

/// The outputs for one lane.
template <class T>
std::vector<T> evaluate(const Program& program, const std::vector<T>& inputs,
                        const std::vector<T>& parameters = {}) {
  std::array areas{inputs, parameters, std::vector<T>(program.outputs),
                   std::vector<T>(program.scratch)};
  for (const std::int32_t number : program.order) {
    const Block& block = program.blocks[number];
    std::vector<T> values(block.size());
    for (std::size_t i = 0; i < block.size(); ++i) {
      const auto& [op, operands, constant, slot] = block[i];
      std::array<T, 4> arguments{};
      for (int k = 0; k < operand_count(op); ++k) arguments[k] = values[operands[k]];
      const auto [a, b, c, d] = arguments;
      std::vector<T>& area = areas[static_cast<std::size_t>(slot.area)];
      T& value = values[i];
      switch (op) {
        case Op::constant: value = static_cast<T>(constant); break;
        case Op::load: value = area.at(slot.index); break;
        case Op::store: area.at(slot.index) = a; break;
        case Op::negate: value = -a; break;
        case Op::absolute: value = std::fabs(a); break;
        case Op::square_root: value = std::sqrt(a); break;
        case Op::reciprocal: value = 1 / a; break;
        case Op::power_of_two: value = std::exp2(a); break;
        case Op::exponent: value = std::logb(a); break;
        case Op::add: value = a + b; break;
        case Op::subtract: value = a - b; break;
        case Op::multiply: value = a * b; break;
        case Op::divide: value = a / b; break;
        case Op::fma: value = std::fma(a, b, c); break;
        case Op::fms: value = std::fma(a, b, -c); break;
        case Op::fnma: value = std::fma(-a, b, c); break;
        case Op::fnms: value = std::fma(-a, b, -c); break;
        case Op::select_less: value = a < b ? c : d; break;
      }
    }
  }
  return areas[static_cast<std::size_t>(Area::outputs)];
}

}  // namespace chaosmap::tape
