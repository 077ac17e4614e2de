// A correctly rounded 1/x for GPUs in five instructions, without the compiler's branch for divisors
// near the ends of the range.
#pragma once

#include <cmath>

#include "numbers/target.h"

namespace chaosmap {

/// x + x * fraction for a small fraction, rounded once, upwards.
CHAOSMAP_INLINE float grow_rounding_up(float x, float fraction) {
#ifdef __CUDA_ARCH__
  return __fmaf_ru(x, fraction, x);
#else
  const float nearest = std::fma(x, fraction, x);
  const bool fell_short = double{nearest} - x < double{x} * fraction;  // Both sides are exact.
  return fell_short ? std::nextafter(nearest, INFINITY) : nearest;
#endif
}

/// 1/x rounded to nearest, for x from 2^-100 to 2^100, from any seed within 2 ulp of it. PTX
/// promises 1 ulp; a test tries every significand with every such seed.
CHAOSMAP_INLINE float refine_reciprocal(float x, float seed) {
  // Newton's method approaches from below. Where x's significand is all ones, 1/x lies barely above
  // a tie, and the last step rounds the right way only if it comes from above.
  const float close = grow_rounding_up(seed, fmaf(-x, seed, 1));
  return fmaf(close, fmaf(-x, close, 1), close);
}

}  // namespace chaosmap
