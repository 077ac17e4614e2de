// Dual numbers: a Real that carries its own derivative. Stepping a state made of them solves the
// linearised equations too, so those are never written out.
#if defined(CHAOSMAP_NUMBERS_DUAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_NUMBERS_DUAL_INL_H
#undef CHAOSMAP_NUMBERS_DUAL_INL_H
#else
#define CHAOSMAP_NUMBERS_DUAL_INL_H
#endif

#include "numbers/real-inl.h"

CHAOSMAP_BEGIN_TARGET

template <class Real>
struct Dual {
  Real value, delta;

  Dual() = default;
  CHAOSMAP_INLINE Dual(const Real& x, const Real& dx) : value(x), delta(dx) {}
  CHAOSMAP_INLINE explicit Dual(double constant) : value(constant), delta(0) {}
};

template <class Real>
CHAOSMAP_INLINE Dual<Real> operator+(const Dual<Real>& a, const Dual<Real>& b) {
  return {a.value + b.value, a.delta + b.delta};
}

template <class Real>
CHAOSMAP_INLINE Dual<Real> operator-(const Dual<Real>& a, const Dual<Real>& b) {
  return {a.value - b.value, a.delta - b.delta};
}

template <class Real>
CHAOSMAP_INLINE Dual<Real> operator*(const Dual<Real>& a, const Dual<Real>& b) {
  return {a.value * b.value, fma(a.delta, b.value, a.value * b.delta)};
}

template <class Real>
CHAOSMAP_INLINE Dual<Real> fma(const Dual<Real>& a, const Dual<Real>& b, const Dual<Real>& c) {
  return {fma(a.value, b.value, c.value), fma(a.delta, b.value, fma(a.value, b.delta, c.delta))};
}

template <class Real>
CHAOSMAP_INLINE Dual<Real> fnma(const Dual<Real>& a, const Dual<Real>& b, const Dual<Real>& c) {
  return {fnma(a.value, b.value, c.value), fnma(a.delta, b.value, fnma(a.value, b.delta, c.delta))};
}

template <class Real>
CHAOSMAP_INLINE Dual<Real> square(const Dual<Real>& x) {
  return {square(x.value), (x.value + x.value) * x.delta};
}

template <class Real>
CHAOSMAP_INLINE Dual<Real> quotient(const Dual<Real>& dividend, const Dual<Real>& divisor) {
  const Real inverse = reciprocal(divisor.value);
  const Real value = dividend.value * inverse;
  return {value, fnma(value, divisor.delta, dividend.delta) * inverse};
}

// With a constant, which has no derivative to multiply out.

template <class Real>
CHAOSMAP_INLINE Dual<Real> operator*(const Real& a, const Dual<Real>& b) {
  return {a * b.value, a * b.delta};
}

template <class Real>
CHAOSMAP_INLINE Dual<Real> fma(const Real& a, const Dual<Real>& b, const Dual<Real>& c) {
  return {fma(a, b.value, c.value), fma(a, b.delta, c.delta)};
}

template <class Real>
CHAOSMAP_INLINE Dual<Real> square_plus(const Dual<Real>& x, const Real& constant) {
  return {square_plus(x.value, constant), square(x).delta};
}

CHAOSMAP_END_TARGET

#endif
