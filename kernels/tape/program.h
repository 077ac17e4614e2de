// What the compiler makes, and what the interpreter, the x86 emitter and the PTX emitter each run.
// Every operation is one of IEEE 754, rounded to nearest with denormals kept, and every fusion is
// already decided. So all three give the same bits, except in a NaN's sign and payload.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace chaosmap::tape {

/// The type of every number in a program. An f64x2 is two words of f64.
enum class Word { f32, f64 };

/// The operands are a, b, c and d.
enum class Op : std::uint8_t {
  constant,
  load,
  store,  ///< Of a. It has no value.
  negate,
  absolute,
  square_root,
  reciprocal,    ///< 1 / a, correctly rounded.
  power_of_two,  ///< 2^a, for a whole a at which that is a normal number. Otherwise unspecified.
  exponent,      ///< floor(log2 a), for a positive normal a. Otherwise unspecified.
  add,
  subtract,
  multiply,
  divide,
  fma,          ///< a b + c
  fms,          ///< a b - c
  fnma,         ///< -(a b) + c
  fnms,         ///< -(a b) - c
  select_less,  ///< a < b ? c : d
};

constexpr int operand_count(Op op) {
  if (op < Op::store) return 0;
  if (op < Op::add) return 1;
  if (op < Op::fma) return 2;
  return op < Op::select_less ? 3 : 4;
}

/// Each lane has four arrays of words. A program only reads the first two, and only writes the
/// third, all of it. It reads a scratch word only after writing it.
enum class Area : std::uint8_t { inputs, parameters, outputs, scratch };

struct Slot {
  Area area = Area::inputs;
  std::int32_t index = 0;
};

struct Instruction {
  Op op;
  std::array<std::int32_t, 4> operands{};  ///< The positions of earlier instructions of its block.
  double constant = 0;                     ///< It is exact in the program's word.
  Slot slot{};                             ///< Of a load or a store.
};

/// Straight-line code. It stores a slot at most once, and never one that it loads, so any order
/// that has operands before their uses will do.
using Block = std::vector<Instruction>;

/// Blocks that pass values to each other through scratch slots. A short program is a single block.
/// A long one runs some blocks many times, such as the equations of motion once for each stage.
struct Program {
  Word word = Word::f64;
  std::int32_t inputs = 0, parameters = 0, outputs = 0, scratch = 0;  ///< The areas' lengths.
  std::vector<Block> blocks;
  std::vector<std::int32_t> order;  ///< Which blocks run, one after another.
};

}  // namespace chaosmap::tape
