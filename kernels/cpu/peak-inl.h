// Nothing but fused multiply-adds, as fast as a core can issue them.
#if defined(CHAOSMAP_CPU_PEAK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_CPU_PEAK_INL_H
#undef CHAOSMAP_CPU_PEAK_INL_H
#else
#define CHAOSMAP_CPU_PEAK_INL_H
#endif

#include <array>
#include <cstdint>

#include "cpu/pack-inl.h"
#include "integrate/experiment.h"

CHAOSMAP_BEGIN_TARGET

/// Returns how many it did, counting each lane.
template <class T>
std::int64_t fma_burst_in(std::int64_t rounds) {
  using Real = Simd<T>;
  // More chains than any core has multiply-adds in flight, and few enough for 16 registers.
  std::array<Real, 12> chains;
  volatile T opaque = 0.5;
  const Real half(opaque);
  for (Real& chain : chains) chain = Real(opaque);
  for (std::int64_t round = 0; round < rounds; ++round) {
    CHAOSMAP_UNROLL
    for (Real& chain : chains) chain = fma(chain, half, half);
  }
  for (const Real& chain : chains) opaque = any(chain < half) ? 1 : 0;
  return rounds * std::ssize(chains) * static_cast<std::int64_t>(parts_in<Real, T>);
}

inline std::int64_t fma_burst(Precision precision, std::int64_t rounds) {
  return precision == Precision::f32 ? fma_burst_in<float>(rounds) : fma_burst_in<double>(rounds);
}

CHAOSMAP_END_TARGET

#endif
