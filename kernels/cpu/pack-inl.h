// A Real of many lanes, on Highway's vectors.
#if defined(CHAOSMAP_CPU_PACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_CPU_PACK_INL_H
#undef CHAOSMAP_CPU_PACK_INL_H
#else
#define CHAOSMAP_CPU_PACK_INL_H
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "numbers/pair-inl.h"

CHAOSMAP_BEGIN_TARGET

/// How many of `Part` make a `Whole`, such as the lanes of a Real. For scalar code that is 1.
template <class Whole, class Part>
constexpr std::size_t parts_in =
    sizeof(Whole) / sizeof(Part);  // NOLINT(bugprone-sizeof-expression)

/// Bit i of the result is set if lane i of the mask is true.
CHAOSMAP_INLINE std::uint64_t lane_bits(bool mask) { return mask ? 1 : 0; }

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

// Highway's portable vectors do not fuse multiply-adds, so they would give other bits.
template <class T>
using SimdWord = T;

#else

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
struct Pack {
  Pack() = default;
  CHAOSMAP_INLINE Pack(hn::Vec<hn::ScalableTag<T>> vector) : v(vector) {}
  CHAOSMAP_INLINE explicit Pack(double value)
      : v(hn::Set(hn::ScalableTag<T>{}, static_cast<T>(value))) {}

  // Never changed through a const Pack. But g++ keeps a const struct in memory, at half the speed,
  // unless it has a mutable member.
  mutable hn::Vec<hn::ScalableTag<T>> v;
};

template <class T>
struct PackMask {
  mutable hn::Mask<hn::ScalableTag<T>> v;
};

template <class T>
using SimdWord = Pack<T>;

template <class T>
CHAOSMAP_INLINE Pack<T> operator+(const Pack<T>& a, const Pack<T>& b) {
  return hn::Add(a.v, b.v);
}

template <class T>
CHAOSMAP_INLINE Pack<T> operator-(const Pack<T>& a, const Pack<T>& b) {
  return hn::Sub(a.v, b.v);
}

template <class T>
CHAOSMAP_INLINE Pack<T> operator*(const Pack<T>& a, const Pack<T>& b) {
  return hn::Mul(a.v, b.v);
}

template <class T>
CHAOSMAP_INLINE Pack<T> operator/(const Pack<T>& a, const Pack<T>& b) {
  return hn::Div(a.v, b.v);
}

template <class T>
CHAOSMAP_INLINE Pack<T> operator-(const Pack<T>& a) {
  return hn::Neg(a.v);
}

template <class T>
CHAOSMAP_INLINE Pack<T> fma(const Pack<T>& a, const Pack<T>& b, const Pack<T>& c) {
  return hn::MulAdd(a.v, b.v, c.v);
}

template <class T>
CHAOSMAP_INLINE Pack<T> fnma(const Pack<T>& a, const Pack<T>& b, const Pack<T>& c) {
  return hn::NegMulAdd(a.v, b.v, c.v);
}

template <class T>
CHAOSMAP_INLINE Pack<T> reciprocal(const Pack<T>& a) {
  return Pack<T>(1) / a;
}

template <class T>
CHAOSMAP_INLINE PackMask<T> operator<(const Pack<T>& a, const Pack<T>& b) {
  return {hn::Lt(a.v, b.v)};
}

template <class T>
CHAOSMAP_INLINE PackMask<T> both(const PackMask<T>& a, const PackMask<T>& b) {
  return {hn::And(a.v, b.v)};
}

template <class T>
CHAOSMAP_INLINE PackMask<T> either(const PackMask<T>& a, const PackMask<T>& b) {
  return {hn::Or(a.v, b.v)};
}

template <class T>
CHAOSMAP_INLINE Pack<T> select(const PackMask<T>& mask, const Pack<T>& yes, const Pack<T>& no) {
  return hn::IfThenElse(mask.v, yes.v, no.v);
}

template <class T>
CHAOSMAP_INLINE bool any(const PackMask<T>& mask) {
  return !hn::AllFalse(hn::ScalableTag<T>{}, mask.v);
}

template <class T>
CHAOSMAP_INLINE std::uint64_t lane_bits(const PackMask<T>& mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(hn::ScalableTag<T>{}, mask.v, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

#endif

/// The type of one word of a T: double for a Pair, and otherwise T itself.
template <class T>
using WordOf = std::conditional_t<is_pair<T>, double, T>;

/// As many lanes of T as a vector has of its words.
template <class T>
using Simd = std::conditional_t<is_pair<T>, Pair<SimdWord<double>>, SimdWord<WordOf<T>>>;

CHAOSMAP_END_TARGET

#endif
