#if defined(CHAOSMAP_NUMBERS_QUADRATIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_NUMBERS_QUADRATIC_INL_H
#undef CHAOSMAP_NUMBERS_QUADRATIC_INL_H
#else
#define CHAOSMAP_NUMBERS_QUADRATIC_INL_H
#endif

#include <cmath>

#include "numbers/pair-inl.h"

CHAOSMAP_BEGIN_TARGET

/// The greater root of a x² + 2 b x + c for a > 0, or NaN if there is none.
template <class Real>
CHAOSMAP_SHORT Real greater_root(const Real& a, const Real& b, const Real& c) {
  const Real discriminant = fnma(a, c, b * b);
  const Real otherwise = select(discriminant < Real(0), Real(double{NAN}), Real(0));
  const Real root = select(Real(0) < discriminant, square_root(discriminant), otherwise);
  // Each form adds two numbers of one sign, and so loses no digits.
  return select(Real(0) < b, -c / (root + b), (root - b) / a);
}

CHAOSMAP_END_TARGET

#endif
