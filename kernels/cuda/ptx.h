// Writes a Program as PTX. Every operation names its rounding, which forbids the driver to fuse it
// with another, and none flushes denormals.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tape/program.h"

namespace chaosmap::ptx {

/// PTX's name for the type.
constexpr std::string_view type_of(tape::Word word) {
  return word == tape::Word::f32 ? "f32" : "f64";
}

constexpr int bytes_of(tape::Word word) { return word == tape::Word::f32 ? 4 : 8; }

/// The literal that has exactly this value.
std::string literal(tape::Word word, double value);

/// Some consecutive registers of a numbered set, which all hold one type.
struct Registers {
  std::string prefix;
  tape::Word word;
  std::int32_t first, count;

  std::string operator[](std::int32_t index) const;
  Registers part(std::int32_t offset, std::int32_t length) const {
    return {prefix, word, first + offset, length};
  }
};

/// A program as a part of a kernel, with a register for each slot.
struct Fragment {
  Registers inputs, parameters, outputs;
  std::string declarations;
  /// It is entered at the top and left at the bottom. All lanes take each of its branches together.
  std::string code;
  /// A predicate that `code` makes true if the outputs may be wrong. Empty if they never are.
  std::string doubt;
};

/// PTX's own reciprocal branches on its operand's size, which doubles its cost. In f32, `quick`
/// ones do not. They give the same bits if the operand and the result are normal numbers, and
/// otherwise raise the fragment's `doubt`.
enum class Reciprocals { exact, quick };

/// The fragment's registers and labels begin with `name`.
Fragment fragment_of(const tape::Program& program, std::string_view name,
                     Reciprocals reciprocals = Reciprocals::exact);

}  // namespace chaosmap::ptx
