// A block as x86's instructions on single vectors, in their final order but without registers yet.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "tape/program.h"

namespace chaosmap::x86 {

struct Shape {
  tape::Word word;
  bool avx512;
  int vectors;  ///< How many are interleaved.

  int word_bytes() const { return word == tape::Word::f32 ? 4 : 8; }
  int vector_bytes() const { return avx512 ? 64 : 32; }
  int width() const { return vector_bytes() / word_bytes(); }
  int registers() const { return avx512 ? 32 : 16; }
};

/// A vector in memory.
struct Place {
  /// The first four are a program's areas.
  enum Base : std::uint8_t { inputs, parameters, outputs, scratch, spills, constants, nowhere };

  Base base = nowhere;
  std::int32_t index = 0;
};

enum class Opcode : std::uint8_t {
  memory,  ///< No instruction, but a value that lies at its place.
  store,
  square_root,
  shift_left,  ///< Both shift by the number of bits in a fraction.
  shift_right,
  // From here on, one operand may be read from memory: the second,
  subtract,
  divide,
  minimum,
  maximum,
  less,   ///< With AVX-512 the mask is no value, but serves the instruction that follows.
  blend,  ///< The second operand where the third, a mask, is set, and elsewhere the first.
  // either,
  add,
  multiply,
  bit_and,
  bit_or,
  bit_xor,
  // or any of the three, one of which is overwritten.
  fma,
  fms,
  fnma,
  fnms,
};

constexpr std::int32_t no_value = -1;

struct VectorInstruction {
  Opcode opcode;
  std::array<std::int32_t, 3> operands;  ///< Positions of earlier instructions, or `no_value`.
  Place place{};
};

using VectorCode = std::vector<VectorInstruction>;

/// A program's constants, as bits. Each is kept once.
class Constants {
 public:
  Place place_of(std::uint64_t bits);
  const std::vector<std::uint64_t>& words() const { return words_; }

 private:
  std::vector<std::uint64_t> words_;
  std::unordered_map<std::uint64_t, std::int32_t> indices_;
};

VectorCode lower(const tape::Block& block, const Shape& shape, Constants& constants);

}  // namespace chaosmap::x86
