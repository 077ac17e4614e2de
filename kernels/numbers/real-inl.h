// The arithmetic that the physics is written in, for float and double. Any other `Real` supplies
// the same functions and operators. Each is one IEEE operation and rounds alike on every processor.
#if defined(CHAOSMAP_NUMBERS_REAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_NUMBERS_REAL_INL_H
#undef CHAOSMAP_NUMBERS_REAL_INL_H
#else
#define CHAOSMAP_NUMBERS_REAL_INL_H
#endif

#include <cmath>
#include <concepts>

#include "numbers/reciprocal.h"
#include "numbers/target.h"

CHAOSMAP_BEGIN_TARGET

/// One truth value for each lane of a Real. Masks combine with `both` and `either`.
template <class Real>
using Mask = decltype(Real{} < Real{});

CHAOSMAP_INLINE bool both(bool a, bool b) { return a && b; }
CHAOSMAP_INLINE bool either(bool a, bool b) { return a || b; }
CHAOSMAP_INLINE bool any(bool mask) { return mask; }

template <std::floating_point T>
CHAOSMAP_INLINE T select(bool mask, T yes, T no) {
  return mask ? yes : no;
}

/// a b + c, rounded once.
CHAOSMAP_INLINE float fma(float a, float b, float c) { return ::fmaf(a, b, c); }
CHAOSMAP_INLINE double fma(double a, double b, double c) { return ::fma(a, b, c); }

/// c - a b, rounded once.
template <std::floating_point T>
CHAOSMAP_INLINE T fnma(T a, T b, T c) {
  return fma(-a, b, c);
}

/// 1/x, correctly rounded for x from 2^-100 to 2^100.
CHAOSMAP_INLINE float reciprocal(float x) {
#ifdef __CUDA_ARCH__
  float seed;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(seed) : "f"(x));
  return refine_reciprocal(x, seed);
#else
  return 1 / x;
#endif
}
CHAOSMAP_INLINE double reciprocal(double x) { return 1 / x; }

// A Real that has a cheaper way, such as a dual number, overloads these three.

template <class Real>
CHAOSMAP_INLINE Real square(const Real& x) {
  return x * x;
}

template <class Real>
CHAOSMAP_INLINE Real square_plus(const Real& x, const Real& addend) {
  return fma(x, x, addend);
}

/// Rounded twice, but the reciprocal need not wait for the dividend.
template <class Real>
CHAOSMAP_INLINE Real quotient(const Real& dividend, const Real& divisor) {
  return dividend * reciprocal(divisor);
}

/// The lesser of the two, and `b` if either is NaN.
template <class Real>
CHAOSMAP_INLINE Real lesser(const Real& a, const Real& b) {
  return select(a < b, a, b);
}

/// The number 1 as a type: multiplying by it costs no instruction.
struct One {};

template <class Real>
CHAOSMAP_INLINE Real operator*(One /*one*/, const Real& x) {
  return x;
}

template <class Real>
CHAOSMAP_INLINE Real fma(One /*one*/, const Real& x, const Real& addend) {
  return x + addend;
}

CHAOSMAP_END_TARGET

#endif
