#include "cuda/ptx.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <iterator>
#include <stdexcept>
#include <utility>
#include <vector>

#include "cpu/word_format.h"

namespace chaosmap::ptx {
namespace {

using tape::Op;
using tape::Word;

/// The instructions for an operation that takes operands and has a value, which they leave in x.
std::string_view instructions_for(Op op) {
  switch (op) {
    case Op::negate: return "neg.{f} {x}, {a};\n";
    case Op::absolute: return "abs.{f} {x}, {a};\n";
    case Op::square_root: return "sqrt.rn.{f} {x}, {a};\n";
    case Op::reciprocal: return "rcp.rn.{f} {x}, {a};\n";
    // These two move a whole number between a word's last bits and its exponent's.
    case Op::power_of_two:
      return "add.rn.{f} {x}, {a}, {biased_base};\n"
             "shl.b{bits} {x}, {x}, {fraction_bits};\n";
    case Op::exponent:
      return "shr.b{bits} {x}, {a}, {fraction_bits};\n"
             "or.b{bits} {x}, {x}, {unit_base};\n"
             "sub.rn.{f} {x}, {x}, {biased_base};\n";
    case Op::add: return "add.rn.{f} {x}, {a}, {b};\n";
    case Op::subtract: return "sub.rn.{f} {x}, {a}, {b};\n";
    case Op::multiply: return "mul.rn.{f} {x}, {a}, {b};\n";
    case Op::divide: return "div.rn.{f} {x}, {a}, {b};\n";
    // In machine code, a negation becomes a flag on the operand that uses it.
    case Op::fma: return "fma.rn.{f} {x}, {a}, {b}, {c};\n";
    case Op::fms:
      return "neg.{f} {v}, {c};\n"
             "fma.rn.{f} {x}, {a}, {b}, {v};\n";
    case Op::fnma:
      return "neg.{f} {u}, {a};\n"
             "fma.rn.{f} {x}, {u}, {b}, {c};\n";
    case Op::fnms:
      return "neg.{f} {u}, {a};\n"
             "neg.{f} {v}, {c};\n"
             "fma.rn.{f} {x}, {u}, {b}, {v};\n";
    case Op::select_less:
      return "setp.lt.{f} {p}, {a}, {b};\n"
             "selp.{f} {x}, {c}, {d}, {p};\n";
    case Op::constant:
    case Op::load:
    case Op::store: break;
  }
  throw std::logic_error("this operation is not arithmetic");
}

/// This is `refine_reciprocal` (numbers/reciprocal.h) of the operand's size. The estimate is zero
/// or infinite for an operand that is out of range, and then its error is not small.
constexpr std::string_view quick_reciprocal = R"(abs.f32 {u}, {a};
rcp.approx.ftz.f32 {x}, {u};
neg.f32 {u}, {u};
fma.rn.f32 {v}, {u}, {x}, 0f3F800000;
fma.rp.f32 {x}, {x}, {v}, {x};
abs.f32 {v}, {v};
setp.geu.or.f32 {doubt}, {v}, 0f3F000000, {doubt};
fma.rn.f32 {v}, {u}, {x}, 0f3F800000;
fma.rn.f32 {x}, {x}, {v}, {x};
copysign.f32 {x}, {a}, {x};
)";

/// A WordFormat, as operands.
struct ExponentConstants {
  template <class Format>
  ExponentConstants(Format /*format*/, Word word)
      : fraction_bits(Format::fraction_bits),
        unit_base(std::bit_cast<typename Format::Bits>(Format::unit_base)),
        biased_base(literal(word, Format::biased_base)) {}

  int fraction_bits;
  std::uint64_t unit_base;
  std::string biased_base;
};

class Emitter {
 public:
  Emitter(const tape::Program& program, std::string_view name, Reciprocals reciprocals)
      : program_(program),
        name_(name),
        is_quick_(reciprocals == Reciprocals::quick && program.word == Word::f32),
        areas_{numbered("input", program.inputs), numbered("parameter", program.parameters),
               numbered("output", program.outputs), numbered("scratch", program.scratch)},
        values_(numbered("value", 0)) {}

  Fragment emit() && {
    write_blocks();
    std::string declarations = fmt::format(".reg .pred %{}_p;\n", name_);
    declarations += fmt::format(".reg .u32 %{}_runs<{}>;\n", name_, program_.blocks.size() + 1);
    for (const Registers& set : {areas_[0], areas_[1], areas_[2], areas_[3], values_, spare_}) {
      if (set.count == 0) continue;
      declarations += fmt::format(".reg .b{} {}<{}>;\n", bits(), set.prefix, set.count);
    }
    if (!doubt_.empty()) {
      declarations += fmt::format(".reg .pred {};\n", doubt_);
      code_.insert(0, fmt::format("mov.pred {}, 0;\n", doubt_));
    }
    return {areas_[0], areas_[1], areas_[2], std::move(declarations), std::move(code_), doubt_};
  }

 private:
  int bits() const { return 8 * bytes_of(program_.word); }

  Registers numbered(std::string_view what, std::int32_t count) const {
    return {fmt::format("%{}_{}", name_, what), program_.word, 0, count};
  }

  std::string label(std::int32_t block) const { return fmt::format("${}_block{}", name_, block); }

  std::string register_of(tape::Slot slot) const {
    return areas_[static_cast<std::size_t>(slot.area)][slot.index];
  }

  template <class... Arguments>
  void write(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(code_), format, std::forward<Arguments>(arguments)...);
  }

  /// Writes each block once. One that has several successors counts its runs, and looks up the next
  /// block in a table.
  void write_blocks() {
    const std::vector<std::int32_t>& order = program_.order;
    const auto end = static_cast<std::int32_t>(program_.blocks.size());
    std::vector<std::vector<std::string>> successors(end);
    std::vector<std::int32_t> layout;
    for (std::size_t i = 0; i < order.size(); ++i) {
      if (successors[order[i]].empty()) layout.push_back(order[i]);
      successors[order[i]].push_back(label(i + 1 < order.size() ? order[i + 1] : end));
    }
    const auto needs_table = [&](std::int32_t block) {
      return std::ranges::count(successors[block], successors[block][0]) <
             std::ssize(successors[block]);
    };

    for (const std::int32_t block : layout) {
      if (needs_table(block)) write("mov.u32 %{}_runs{}, -1;\n", name_, block);
    }
    for (const std::int32_t block : layout) {
      write("{}:\n", label(block));
      write_block(program_.blocks[block]);
      if (needs_table(block)) {
        write(
            "add.u32 %{0}_runs{1}, %{0}_runs{1}, 1;\n"
            "${0}_after{1}: .branchtargets {2};\n"
            "brx.idx.uni %{0}_runs{1}, ${0}_after{1};\n",
            name_, block, fmt::join(successors[block], ", "));
      } else {
        write("bra.uni {};\n", successors[block][0]);
      }
    }
    write("{}:\n", label(end));
  }

  void write_block(const tape::Block& block) {
    std::vector<std::string> registers(block.size());
    for (std::size_t i = 0; i < block.size(); ++i) {
      const auto& [op, positions, constant, slot] = block[i];
      std::array<std::string_view, 4> operands;
      for (int k = 0; k < operand_count(op); ++k) operands[k] = registers[positions[k]];

      if (op == Op::load) {
        registers[i] = register_of(slot);  // The block never changes it.
      } else if (op == Op::store) {
        write("mov.b{} {}, {};\n", bits(), register_of(slot), operands[0]);
      } else {
        registers[i] = values_[values_.count++];
        if (op == Op::constant) {
          write("mov.{} {}, {};\n", type_of(program_.word), registers[i],
                literal(program_.word, constant));
        } else {
          write_arithmetic(op, registers[i], operands);
        }
      }
    }
  }

  void write_arithmetic(Op op, std::string_view result,
                        const std::array<std::string_view, 4>& operands) {
    using fmt::arg;
    std::string_view instructions = instructions_for(op);
    if (op == Op::reciprocal && is_quick_) {
      instructions = quick_reciprocal;
      doubt_ = fmt::format("%{}_doubt", name_);
    }
    fmt::format_to(std::back_inserter(code_), fmt::runtime(instructions), arg("doubt", doubt_),
                   arg("f", type_of(program_.word)), arg("x", result), arg("a", operands[0]),
                   arg("b", operands[1]), arg("c", operands[2]), arg("d", operands[3]),
                   arg("u", spare_[0]), arg("v", spare_[1]), arg("p", predicate_),
                   arg("bits", bits()), arg("fraction_bits", constants_.fraction_bits),
                   arg("unit_base", constants_.unit_base),
                   arg("biased_base", constants_.biased_base));
  }

  const tape::Program& program_;
  std::string_view name_;
  bool is_quick_;
  std::array<Registers, 4> areas_;
  Registers values_;
  Registers spare_ = numbered("spare", 2);
  std::string predicate_ = fmt::format("%{}_p", name_);
  std::string doubt_;
  std::string code_;
  ExponentConstants constants_ = program_.word == Word::f32
                                     ? ExponentConstants(WordFormat<float>{}, Word::f32)
                                     : ExponentConstants(WordFormat<double>{}, Word::f64);
};

}  // namespace

std::string literal(Word word, double value) {
  return word == Word::f32
             ? fmt::format("0f{:08X}", std::bit_cast<std::uint32_t>(static_cast<float>(value)))
             : fmt::format("0d{:016X}", std::bit_cast<std::uint64_t>(value));
}

std::string Registers::operator[](std::int32_t index) const {
  return prefix + std::to_string(first + index);
}

Fragment fragment_of(const tape::Program& program, std::string_view name, Reciprocals reciprocals) {
  return Emitter(program, name, reciprocals).emit();
}

}  // namespace chaosmap::ptx
