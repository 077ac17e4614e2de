// Highway includes this file again for each instruction set.

#define HWY_TARGET_INCLUDE "cpu/interpreter.cpp"

#include "cpu/interpreter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <utility>

#include "cpu/bytecode.h"
#include "cpu/targets.h"
#include "cpu/word_format.h"
// This include must come after HWY_TARGET_INCLUDE is defined.
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/pack-inl.h"

CHAOSMAP_BEGIN_TARGET
namespace {

// The operations that only programs use.

#if HWY_TARGET & CHAOSMAP_SIMD_TARGETS

template <class T>
CHAOSMAP_INLINE Pack<T> absolute(const Pack<T>& a) {
  return hn::Abs(a.v);
}

template <class T>
CHAOSMAP_INLINE Pack<T> square_root(const Pack<T>& a) {
  return hn::Sqrt(a.v);
}

template <class T>
CHAOSMAP_INLINE Pack<T> power_of_two(const Pack<T>& a) {
  using Format = WordFormat<T>;
  const auto biased =
      hn::BitCast(hn::ScalableTag<typename Format::Bits>{}, (a + Pack<T>(Format::biased_base)).v);
  return hn::BitCast(hn::ScalableTag<T>{}, hn::ShiftLeft<Format::fraction_bits>(biased));
}

template <class T>
CHAOSMAP_INLINE Pack<T> exponent(const Pack<T>& a) {
  using Format = WordFormat<T>;
  const auto bits = hn::BitCast(hn::ScalableTag<typename Format::Bits>{}, a.v);
  const auto biased =
      hn::BitCast(hn::ScalableTag<T>{}, hn::ShiftRight<Format::fraction_bits>(bits));
  return Pack<T>(hn::Or(biased, Pack<T>(Format::unit_base).v)) - Pack<T>(Format::biased_base);
}

#else

template <class T>
CHAOSMAP_INLINE T absolute(T a) {
  return std::fabs(a);
}

template <class T>
CHAOSMAP_INLINE T square_root(T a) {
  return std::sqrt(a);
}

template <class T>
CHAOSMAP_INLINE T power_of_two(T a) {
  using Format = WordFormat<T>;
  const auto biased = std::bit_cast<typename Format::Bits>(a + Format::biased_base);
  return std::bit_cast<T>(biased << Format::fraction_bits);
}

template <class T>
CHAOSMAP_INLINE T exponent(T a) {
  using Format = WordFormat<T>;
  using Bits = typename Format::Bits;
  const Bits biased = std::bit_cast<Bits>(a) >> Format::fraction_bits;
  return std::bit_cast<T>(biased | std::bit_cast<Bits>(Format::unit_base)) - Format::biased_base;
}

#endif

template <class T>
class Interpreter final : public Routine {
 public:
  Interpreter(const tape::Program& program, int lanes)
      : code_(program), vectors_(lanes == 0 ? quickest_vectors : (lanes + width - 1) / width) {}

  int lanes() const override { return vectors_ * width; }
  int scratch_words() const override { return code_.scratch; }

  void run(const void* inputs, const void* parameters, void* outputs,
           void* scratch) const override {
    // NOLINTBEGIN(*-const-cast): a program writes to neither of the first two.
    const Areas areas{const_cast<void*>(inputs), const_cast<void*>(parameters), outputs, scratch};
    // NOLINTEND(*-const-cast)
    for (const std::int32_t block : code_.order) {
      for (const Bytecode::Instruction& instruction : code_.blocks[block]) {
        execute(instruction, areas);
      }
    }
  }

  Repeated repeat(void* now, const void* parameters, void* next, void* scratch, std::int64_t limit,
                  std::uint64_t watched) const override {
    Repeated result{};
    do {
      run(now, parameters, next, scratch);
      const Real* const last = vectors_at(next, code_.outputs - 1);
      std::uint64_t moving = 0;
      for (int i = 0; i < vectors_; ++i) moving |= lane_bits(Real(0) < last[i]) << (i * width);
      result.stopped = watched & ~moving;
      std::swap(now, next);
    } while (++result.runs < limit && result.stopped == 0);
    return result;
  }

 private:
  using Real = SimdWord<T>;
  using Areas = std::array<void*, 4>;

  static constexpr int width = parts_in<Real, T>;
  /// More vectors spread the cost of decoding an instruction, but leave more lanes idle at the end.
  static constexpr int quickest_vectors = std::min(8, max_lanes / width);

  CHAOSMAP_INLINE Real* vectors_at(void* area, std::ptrdiff_t slot) const {
    return static_cast<Real*>(area) + slot * vectors_;
  }

  CHAOSMAP_INLINE void execute(const Bytecode::Instruction& instruction, const Areas& areas) const {
    const auto at = [&](tape::Slot slot) {
      return vectors_at(areas[static_cast<std::size_t>(slot.area)], slot.index);
    };
    Real* const result = at(instruction.result);
    const Real* const a = at(instruction.operands[0]);
    const Real* const b = at(instruction.operands[1]);
    const Real* const c = at(instruction.operands[2]);
    const Real* const d = at(instruction.operands[3]);
    const auto each = [result, vectors = vectors_](auto value) {
      CHAOSMAP_KEEP_LOOP
      for (int i = 0; i < vectors; ++i) result[i] = value(i);
    };
    using tape::Op;
    switch (instruction.op) {
      case Op::constant: return each([x = instruction.constant](int) { return Real(x); });
      case Op::load:
      case Op::store: return each([=](int i) { return a[i]; });
      case Op::negate: return each([=](int i) { return -a[i]; });
      case Op::absolute: return each([=](int i) { return absolute(a[i]); });
      case Op::square_root: return each([=](int i) { return square_root(a[i]); });
      case Op::reciprocal: return each([=](int i) { return Real(1) / a[i]; });
      case Op::power_of_two: return each([=](int i) { return power_of_two(a[i]); });
      case Op::exponent: return each([=](int i) { return exponent(a[i]); });
      case Op::add: return each([=](int i) { return a[i] + b[i]; });
      case Op::subtract: return each([=](int i) { return a[i] - b[i]; });
      case Op::multiply: return each([=](int i) { return a[i] * b[i]; });
      case Op::divide: return each([=](int i) { return a[i] / b[i]; });
      case Op::fma: return each([=](int i) { return fma(a[i], b[i], c[i]); });
      case Op::fms: return each([=](int i) { return fma(a[i], b[i], -c[i]); });
      case Op::fnma: return each([=](int i) { return fnma(a[i], b[i], c[i]); });
      case Op::fnms: return each([=](int i) { return fnma(a[i], b[i], -c[i]); });
      case Op::select_less: return each([=](int i) { return select(a[i] < b[i], c[i], d[i]); });
    }
  }

  Bytecode code_;
  int vectors_;
};

std::unique_ptr<const Routine> make(const tape::Program& program, int lanes) {
  if (program.word == tape::Word::f32) return std::make_unique<Interpreter<float>>(program, lanes);
  return std::make_unique<Interpreter<double>>(program, lanes);
}

}  // namespace
CHAOSMAP_END_TARGET

#if HWY_ONCE
namespace chaosmap {

std::unique_ptr<const Routine> make_interpreter(const tape::Program& program, Isa isa, int lanes) {
  std::unique_ptr<const Routine> (*make_for_isa)(const tape::Program&, int) = nullptr;
  if (isa == Isa::avx512) make_for_isa = HWY_CHOOSE_AVX3(make);
  if (isa == Isa::avx2) make_for_isa = HWY_CHOOSE_AVX2(make);
  if (isa == Isa::neon) make_for_isa = HWY_CHOOSE_NEON(make);
  if (make_for_isa == nullptr) make_for_isa = HWY_CHOOSE_FALLBACK(make);
  return make_for_isa(program, lanes);
}

}  // namespace chaosmap
#endif
