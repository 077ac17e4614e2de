// A Real of many lanes, on Highway's vectors.
#if defined(CHAOSMAP_CPU_PACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_CPU_PACK_INL_H
#undef CHAOSMAP_CPU_PACK_INL_H
#else
#define CHAOSMAP_CPU_PACK_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <utility>

#include "physics/real-inl.h"

CHAOSMAP_BEGIN_TARGET

/// Bit i tells of lane i.
CHAOSMAP_INLINE std::uint64_t lane_bits(bool mask) { return mask ? 1 : 0; }

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

// Highway's portable vectors do not fuse multiply-adds, so they would give other bits.
template <class T, int vectors>
using Simd = T;

#else

namespace hn = hwy::HWY_NAMESPACE;

/// Several vectors that move together, because one alone would leave the processor waiting on its
/// own results. `i` is 0, 1, ...: expanding it, unlike a loop, leaves nothing for the optimiser to
/// unroll before it can keep the vectors in registers.
template <class T, int... i>
struct Pack {
  using Tag = hn::ScalableTag<T>;

  // Never changed through a const Pack. But g++ keeps a const struct in memory, at half the speed,
  // unless it has a mutable member.
  mutable hn::Vec<Tag> v[sizeof...(i)];  // NOLINT(modernize-avoid-c-arrays)

  Pack() = default;
  CHAOSMAP_INLINE explicit Pack(double value)
      : v{(void(i), hn::Set(Tag{}, static_cast<T>(value)))...} {}
  CHAOSMAP_INLINE explicit Pack(decltype(void(i), hn::Vec<Tag>{})... vectors) : v{vectors...} {}
};

template <class T, int... i>
struct PackMask {
  mutable hn::Mask<hn::ScalableTag<T> > v[sizeof...(i)];  // NOLINT(modernize-avoid-c-arrays)
};

template <class T, int... i>
Pack<T, i...> pack_of(std::integer_sequence<int, i...>);

template <class T, int vectors>
using Simd = decltype(pack_of<T>(std::make_integer_sequence<int, vectors>{}));

template <class T, int... i>
CHAOSMAP_INLINE auto operator+(const Pack<T, i...>& a, const Pack<T, i...>& b) {
  return Pack<T, i...>(hn::Add(a.v[i], b.v[i])...);
}

template <class T, int... i>
CHAOSMAP_INLINE auto operator-(const Pack<T, i...>& a, const Pack<T, i...>& b) {
  return Pack<T, i...>(hn::Sub(a.v[i], b.v[i])...);
}

template <class T, int... i>
CHAOSMAP_INLINE auto operator*(const Pack<T, i...>& a, const Pack<T, i...>& b) {
  return Pack<T, i...>(hn::Mul(a.v[i], b.v[i])...);
}

template <class T, int... i>
CHAOSMAP_INLINE auto operator/(const Pack<T, i...>& a, const Pack<T, i...>& b) {
  return Pack<T, i...>(hn::Div(a.v[i], b.v[i])...);
}

template <class T, int... i>
CHAOSMAP_INLINE auto operator-(const Pack<T, i...>& a) {
  return Pack<T, i...>(hn::Neg(a.v[i])...);
}

template <class T, int... i>
CHAOSMAP_INLINE auto fma(const Pack<T, i...>& a, const Pack<T, i...>& b, const Pack<T, i...>& c) {
  return Pack<T, i...>(hn::MulAdd(a.v[i], b.v[i], c.v[i])...);
}

template <class T, int... i>
CHAOSMAP_INLINE auto fnma(const Pack<T, i...>& a, const Pack<T, i...>& b, const Pack<T, i...>& c) {
  return Pack<T, i...>(hn::NegMulAdd(a.v[i], b.v[i], c.v[i])...);
}

template <class T, int... i>
CHAOSMAP_INLINE auto reciprocal(const Pack<T, i...>& a) {
  return Pack<T, i...>(1) / a;
}

template <class T, int... i>
CHAOSMAP_INLINE PackMask<T, i...> operator<(const Pack<T, i...>& a, const Pack<T, i...>& b) {
  return {{hn::Lt(a.v[i], b.v[i])...}};
}

template <class T, int... i>
CHAOSMAP_INLINE PackMask<T, i...> both(const PackMask<T, i...>& a, const PackMask<T, i...>& b) {
  return {{hn::And(a.v[i], b.v[i])...}};
}

template <class T, int... i>
CHAOSMAP_INLINE PackMask<T, i...> either(const PackMask<T, i...>& a, const PackMask<T, i...>& b) {
  return {{hn::Or(a.v[i], b.v[i])...}};
}

template <class T, int... i>
CHAOSMAP_INLINE auto select(const PackMask<T, i...>& mask, const Pack<T, i...>& yes,
                            const Pack<T, i...>& no) {
  return Pack<T, i...>(hn::IfThenElse(mask.v[i], yes.v[i], no.v[i])...);
}

template <class T, int... i>
CHAOSMAP_INLINE bool any(const PackMask<T, i...>& mask) {
  auto merged = mask.v[0];
  ((merged = i == 0 ? merged : hn::Or(merged, mask.v[i])), ...);
  return !hn::AllFalse(hn::ScalableTag<T>{}, merged);
}

template <class T, int... i>
CHAOSMAP_INLINE std::uint64_t lane_bits(const PackMask<T, i...>& mask) {
  constexpr hn::ScalableTag<T> tag;
  static_assert(sizeof...(i) * hn::MaxLanes(tag) <= 64);
  std::array<std::uint64_t, sizeof...(i)> bits{};
  (hn::StoreMaskBits(tag, mask.v[i], reinterpret_cast<std::uint8_t*>(&bits[i])), ...);
  return ((bits[i] << (i * hn::MaxLanes(tag))) | ...);
}

#endif

CHAOSMAP_END_TARGET

#endif
