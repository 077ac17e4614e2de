// Encodes a program with AsmJit, as one function that is Routine::repeat. Each block goes
//
//     tape::Block -> VectorCode -> MachineBlock -> bytes

#include "cpu/x86/machine_code.h"

#include <asmjit/x86.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "cpu/word_format.h"
#include "cpu/x86/registers.h"
#include "cpu/x86/vector_code.h"

namespace chaosmap::x86 {
namespace {

namespace jit = asmjit::x86;

class ThrowOnError : public asmjit::ErrorHandler {
 public:
  void handleError(asmjit::Error error, const char* /*message*/,
                   asmjit::BaseEmitter* /*origin*/) override {
    throw std::runtime_error(std::string("cannot make machine code: ") +
                             asmjit::DebugUtils::errorAsString(error));
  }
};

class Encoder {
 public:
  Encoder(const tape::Program& program, const Shape& shape, asmjit::CodeHolder& code)
      : program_(program), shape_(shape), out_(&code), constants_label_(out_.newLabel()) {}

  /// Returns how many vectors the spills need.
  std::int32_t encode() && {
    // A block that runs more than once is a subroutine.
    std::vector<int> runs(program_.blocks.size());
    for (const std::int32_t block : program_.order) ++runs[block];
    std::vector<asmjit::Label> subroutines(runs.size());

    enter();
    const asmjit::Label again = out_.newLabel();
    out_.bind(again);
    for (const std::int32_t block : program_.order) {
      if (runs[block] == 1) {
        encode(program_.blocks[block]);
        continue;
      }
      if (!subroutines[block].isValid()) subroutines[block] = out_.newLabel();
      out_.call(subroutines[block]);
    }
    repeat_or_leave(again);

    for (std::size_t block = 0; block < runs.size(); ++block) {
      if (!subroutines[block].isValid()) continue;
      out_.bind(subroutines[block]);
      encode(program_.blocks[block]);
      out_.ret();
    }
    embed_constants();
    return spills_;
  }

 private:
  // The System V calling convention puts the arguments in the first four of the bases and in these
  // next two, and takes the result from rax and rdx.
  static constexpr jit::Gp limit = jit::r8, watched = jit::r9, runs_done = jit::rax;
  static constexpr std::array<jit::Gp, 6> bases{jit::rdi, jit::rsi, jit::rdx,
                                                jit::rcx, jit::rbx, jit::rbp};
  static constexpr jit::Gp stopped = jit::r10, temporary = jit::r11;

  bool is_single() const { return shape_.word == tape::Word::f32; }
  bool is_broadcast(Place::Base base) const { return shape_.avx512 && base == Place::constants; }
  int stride(Place::Base base) const {
    return is_broadcast(base) ? shape_.word_bytes() : shape_.vector_bytes();
  }
  /// A base points this far into its area, so that negative one-byte displacements serve too.
  /// AVX-512 counts those in operands, and AVX2 in bytes.
  int bias(Place::Base base) const { return shape_.avx512 ? 128 * stride(base) : 128; }

  jit::Vec vector(int reg) const {
    return shape_.avx512 ? jit::Vec(jit::zmm(reg)) : jit::Vec(jit::ymm(reg));
  }
  jit::Mem address(Place place) const {
    return jit::ptr(bases[place.base], place.index * stride(place.base) - bias(place.base));
  }
  asmjit::Operand operand(const Operand& source) const {
    if (source.is_register()) return vector(source.reg);
    const jit::Mem memory = address(source.place);
    if (!is_broadcast(source.place.base)) return memory;
    return is_single() ? memory._1to16() : memory._1to8();
  }

  template <class... Operands>
  void emit(asmjit::InstId for_f32, asmjit::InstId for_f64, const Operands&... operands) {
    out_.emit(is_single() ? for_f32 : for_f64, operands...);
  }

  void enter() {
    out_.push(bases[Place::spills]);
    out_.push(bases[Place::constants]);
    for (const auto area : {Place::inputs, Place::parameters, Place::outputs, Place::scratch}) {
      out_.add(bases[area], bias(area));
    }
    out_.lea(
        bases[Place::spills],
        jit::ptr(bases[Place::scratch], program_.scratch * shape_.vectors * shape_.vector_bytes()));
    out_.lea(bases[Place::constants], jit::ptr(constants_label_, bias(Place::constants)));
    out_.xor_(runs_done, runs_done);
  }

  /// Sets a bit of `stopped` for each lane whose last output is not above zero.
  void find_stopped() {
    out_.xor_(stopped, stopped);
    if (program_.outputs == 0) return;
    const jit::Vec zero = vector(0);
    const jit::Vec mask = vector(1);
    const asmjit::Imm not_less(jit::VCmpImm::kNLT_UQ);
    out_.vxorps(zero, zero, zero);
    for (int i = 0; i < shape_.vectors; ++i) {
      const jit::Mem last = address({Place::outputs, (program_.outputs - 1) * shape_.vectors + i});
      if (shape_.avx512) {
        emit(jit::Inst::kIdVcmpps, jit::Inst::kIdVcmppd, jit::k1, zero, last, not_less);
        out_.kmovw(temporary.r32(), jit::k1);
      } else {
        emit(jit::Inst::kIdVcmpps, jit::Inst::kIdVcmppd, mask, zero, last, not_less);
        emit(jit::Inst::kIdVmovmskps, jit::Inst::kIdVmovmskpd, temporary.r32(), mask);
      }
      out_.shl(temporary, i * shape_.width());
      out_.or_(stopped, temporary);
    }
  }

  void repeat_or_leave(const asmjit::Label& again) {
    const asmjit::Label leave = out_.newLabel();
    find_stopped();
    out_.xchg(bases[Place::inputs], bases[Place::outputs]);
    out_.inc(runs_done);
    out_.and_(stopped, watched);
    out_.jnz(leave);
    out_.cmp(runs_done, limit);
    out_.jl(again);

    out_.bind(leave);
    out_.mov(jit::rdx, stopped);
    out_.pop(bases[Place::constants]);
    out_.pop(bases[Place::spills]);
    out_.vzeroupper();
    out_.ret();
  }

  void embed_constants() {
    out_.align(asmjit::AlignMode::kData, 64);
    out_.bind(constants_label_);
    const std::size_t copies = stride(Place::constants) / shape_.word_bytes();
    for (const std::uint64_t bits : constants_.words()) {
      if (is_single()) {
        out_.embedUInt32(static_cast<std::uint32_t>(bits), copies);
      } else {
        out_.embedUInt64(bits, copies);
      }
    }
  }

  void encode(const tape::Block& block) {
    const MachineBlock machine = allocate_registers(lower(block, shape_, constants_), shape_);
    for (const MachineInstruction& instruction : machine.instructions) encode(instruction);
    spills_ = std::max(spills_, machine.spills);
  }

  void encode(const MachineInstruction& instruction) {
    namespace I = jit::Inst;
    const Operand& first = instruction.operands[0];
    const auto unary = [&](asmjit::InstId for_f32, asmjit::InstId for_f64, const auto&... more) {
      emit(for_f32, for_f64, operand(instruction.result), operand(first), more...);
    };
    const auto binary = [&](asmjit::InstId for_f32, asmjit::InstId for_f64, const auto&... more) {
      unary(for_f32, for_f64, operand(instruction.operands[1]), more...);
    };
    const asmjit::Imm fraction_bits(is_single() ? WordFormat<float>::fraction_bits
                                                : WordFormat<double>::fraction_bits);
    const asmjit::Imm less(jit::VCmpImm::kLT_OQ);
    // NOLINTBEGIN(readability-avoid-return-with-void-value): it keeps this table to a line a case.
    switch (instruction.opcode) {
      case Opcode::memory:
        if (is_broadcast(first.place.base)) {
          return emit(I::kIdVbroadcastss, I::kIdVbroadcastsd, operand(instruction.result),
                      address(first.place));
        }
        [[fallthrough]];
      case Opcode::store: return unary(I::kIdVmovaps, I::kIdVmovaps);
      case Opcode::square_root: return unary(I::kIdVsqrtps, I::kIdVsqrtpd);
      case Opcode::shift_left: return unary(I::kIdVpslld, I::kIdVpsllq, fraction_bits);
      case Opcode::shift_right: return unary(I::kIdVpsrld, I::kIdVpsrlq, fraction_bits);
      case Opcode::subtract: return binary(I::kIdVsubps, I::kIdVsubpd);
      case Opcode::divide: return binary(I::kIdVdivps, I::kIdVdivpd);
      case Opcode::minimum: return binary(I::kIdVminps, I::kIdVminpd);
      case Opcode::maximum: return binary(I::kIdVmaxps, I::kIdVmaxpd);
      case Opcode::less:
        if (!shape_.avx512) return binary(I::kIdVcmpps, I::kIdVcmppd, less);
        return emit(I::kIdVcmpps, I::kIdVcmppd, jit::k1, operand(first),
                    operand(instruction.operands[1]), less);
      case Opcode::blend:
        if (!shape_.avx512) {
          return binary(I::kIdVblendvps, I::kIdVblendvpd, operand(instruction.operands[2]));
        }
        out_.k(jit::k1);
        return binary(I::kIdVblendmps, I::kIdVblendmpd);
      case Opcode::add: return binary(I::kIdVaddps, I::kIdVaddpd);
      case Opcode::multiply: return binary(I::kIdVmulps, I::kIdVmulpd);
      case Opcode::bit_and: return binary(I::kIdVandps, I::kIdVandpd);
      case Opcode::bit_or: return binary(I::kIdVorps, I::kIdVorpd);
      case Opcode::bit_xor: return binary(I::kIdVxorps, I::kIdVxorpd);
      case Opcode::fma:
        return fuse(instruction, {I::kIdVfmadd132ps, I::kIdVfmadd213ps, I::kIdVfmadd231ps},
                    {I::kIdVfmadd132pd, I::kIdVfmadd213pd, I::kIdVfmadd231pd});
      case Opcode::fms:
        return fuse(instruction, {I::kIdVfmsub132ps, I::kIdVfmsub213ps, I::kIdVfmsub231ps},
                    {I::kIdVfmsub132pd, I::kIdVfmsub213pd, I::kIdVfmsub231pd});
      case Opcode::fnma:
        return fuse(instruction, {I::kIdVfnmadd132ps, I::kIdVfnmadd213ps, I::kIdVfnmadd231ps},
                    {I::kIdVfnmadd132pd, I::kIdVfnmadd213pd, I::kIdVfnmadd231pd});
      case Opcode::fnms:
        return fuse(instruction, {I::kIdVfnmsub132ps, I::kIdVfnmsub213ps, I::kIdVfnmsub231ps},
                    {I::kIdVfnmsub132pd, I::kIdVfnmsub213pd, I::kIdVfnmsub231pd});
    }
    // NOLINTEND(readability-avoid-return-with-void-value)
  }

  /// In a form's name, the digits say which operands are the two factors and the addend. The first
  /// operand is the result too, and only the third may be in memory.
  struct Forms {
    asmjit::InstId form132, form213, form231;
  };

  void fuse(const MachineInstruction& instruction, const Forms& for_f32, const Forms& for_f64) {
    const Forms& forms = is_single() ? for_f32 : for_f64;
    const int result = instruction.result.reg;
    auto [a, b, c] = instruction.operands;
    if (b.reg == result || !a.is_register()) std::swap(a, b);
    if (c.reg == result) {
      out_.emit(forms.form231, operand(c), operand(a), operand(b));
    } else if (b.is_register()) {
      out_.emit(forms.form213, operand(a), operand(b), operand(c));
    } else {
      out_.emit(forms.form132, operand(a), operand(c), operand(b));
    }
  }

  const tape::Program& program_;
  Shape shape_;
  jit::Assembler out_;
  asmjit::Label constants_label_;
  Constants constants_;
  std::int32_t spills_ = 0;
};

struct ReleasePages {
  std::size_t size;
  void operator()(void* pages) const { asmjit::VirtMem::release(pages, size); }
};
using Pages = std::unique_ptr<void, ReleasePages>;

/// Null if the system refuses. The pages are never writable and executable at once.
Pages executable_copy(const asmjit::CodeBuffer& code) {
  using asmjit::VirtMem::MemoryFlags;
  void* start = nullptr;
  if (asmjit::VirtMem::alloc(&start, code.size(), MemoryFlags::kAccessRW) != asmjit::kErrorOk) {
    return nullptr;
  }
  Pages pages(start, {code.size()});
  std::ranges::copy(code, static_cast<std::uint8_t*>(start));
  if (asmjit::VirtMem::protect(start, code.size(), MemoryFlags::kAccessRX) != asmjit::kErrorOk) {
    return nullptr;
  }
  return pages;
}

class MachineCode final : public Routine {
 public:
  MachineCode(Pages pages, int lanes, int scratch_words)
      : pages_(std::move(pages)), lanes_(lanes), scratch_words_(scratch_words) {}

  int lanes() const override { return lanes_; }
  int scratch_words() const override { return scratch_words_; }

  void run(const void* inputs, const void* parameters, void* outputs,
           void* scratch) const override {
    call(inputs, parameters, outputs, scratch, 1, 0);
  }

  Repeated repeat(void* now, const void* parameters, void* next, void* scratch, std::int64_t limit,
                  std::uint64_t watched) const override {
    return call(now, parameters, next, scratch, limit, watched);
  }

 private:
  // Clang's sanitizer looks for a function's type in the bytes before it.
#ifdef __clang__
  [[clang::no_sanitize("function")]]
#endif
  Repeated call(const void* now, const void* parameters, void* next, void* scratch,
                std::int64_t limit, std::uint64_t watched) const {
    using Function = Repeated(const void*, const void*, void*, void*, std::int64_t, std::uint64_t);
    return reinterpret_cast<Function*>(pages_.get())(now, parameters, next, scratch, limit,
                                                     watched);
  }

  Pages pages_;
  int lanes_, scratch_words_;
};

/// More vectors hide more latency, but need more registers and more code. The longer a block, the
/// more work it has that need not wait.
int quickest_vectors(const tape::Program& program, int registers) {
  // A state that overflows the registers by itself leaves a second vector nothing but spills.
  if (program.inputs > registers) return 1;
  std::size_t longest = 0;
  for (const tape::Block& block : program.blocks) longest = std::max(longest, block.size());
  if (longest < 400 && 2 * program.inputs <= registers) return 3;
  return longest < 2000 ? 2 : 1;
}

}  // namespace
}  // namespace chaosmap::x86

namespace chaosmap {

std::unique_ptr<const Routine> make_machine_code(const tape::Program& program, Isa isa, int lanes) {
  if (isa != Isa::avx2 && isa != Isa::avx512) return nullptr;
  x86::Shape shape{program.word, isa == Isa::avx512, 1};
  shape.vectors = lanes == 0 ? x86::quickest_vectors(program, shape.registers())
                             : (lanes + shape.width() - 1) / shape.width();

  x86::ThrowOnError errors;
  asmjit::CodeHolder code;
  code.init(asmjit::Environment::host());
  code.setErrorHandler(&errors);
  const std::int32_t spills = x86::Encoder(program, shape, code).encode();
  x86::Pages pages = x86::executable_copy(code.textSection()->buffer());
  if (pages == nullptr) return nullptr;
  return std::make_unique<x86::MachineCode>(
      std::move(pages), shape.vectors * shape.width(),
      program.scratch + (spills + shape.vectors - 1) / shape.vectors);
}

}  // namespace chaosmap
