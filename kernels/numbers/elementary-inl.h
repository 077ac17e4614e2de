// Elementary functions of our own, because libm and libdevice round theirs differently.
#if defined(CHAOSMAP_NUMBERS_ELEMENTARY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_NUMBERS_ELEMENTARY_INL_H
#undef CHAOSMAP_NUMBERS_ELEMENTARY_INL_H
#else
#define CHAOSMAP_NUMBERS_ELEMENTARY_INL_H
#endif

#include <cmath>
#include <numbers>

#include "numbers/pair-inl.h"

CHAOSMAP_BEGIN_TARGET

/// An angle, as a vector that points that way.
template <class Real>
struct Heading {
  Real sin, cos;
};

/// c0 + c1 x + c2 x² + ..., by Horner's rule.
template <class... Rest>
CHAOSMAP_INLINE double polynomial(double x, double c0, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return c0;
  } else {
    return fma(polynomial(x, rest...), x, c0);
  }
}

// pi/2, as a sum of three doubles.
constexpr double quarter_turn = 0x1.921fb54442d18p+0;
constexpr double quarter_turn_rest = 0x1.1a62633145c07p-54;
constexpr double quarter_turn_last = -0x1.f1976b7ed8fbcp-110;

CHAOSMAP_INLINE double nearest_quarters(double angle) {
  return ::rint(angle * 0x1.45f306dc9c883p-1);
}

template <class Number>
CHAOSMAP_INLINE Heading<Number> turned_by_quarters(const Number& s, const Number& c,
                                                   double quarters) {
  const auto quadrant = static_cast<long long>(quarters);
  const Heading<Number> turned =
      (quadrant & 1) != 0 ? Heading<Number>{c, -s} : Heading<Number>{s, c};
  return (quadrant & 2) != 0 ? Heading<Number>{-turned.sin, -turned.cos} : turned;
}

/// The sum of two angles.
template <class Real>
CHAOSMAP_INLINE Heading<Real> turned(const Heading<Real>& a, const Heading<Real>& b) {
  return {.sin = fma(a.sin, b.cos, a.cos * b.sin), .cos = fma(a.cos, b.cos, -a.sin * b.sin)};
}

/// Sine and cosine, each within 2 ulp for |angle| up to 1e8. Exactly odd and even.
CHAOSMAP_INLINE Heading<double> heading_of(double angle) {
  const double quarters = nearest_quarters(angle);
  double x = fnma(quarters, quarter_turn, angle);
  x = fnma(quarters, quarter_turn_rest, x);
  x = fnma(quarters, quarter_turn_last, x);

  // Taylor's series: at pi/4 the first terms left out are below 1e-17.
  const double xx = x * x;
  const double s = fma(x * xx,
                       polynomial(xx, -1 / 6., 1 / 120., -1 / 5040., 1 / 362880., -1 / 39916800.,
                                  1 / 6227020800., -1 / 1307674368000., 1 / 355687428096000.),
                       x);
  const double c = polynomial(xx, 1., -1 / 2., 1 / 24., -1 / 720., 1 / 40320., -1 / 3628800.,
                              1 / 479001600., -1 / 87178291200., 1 / 20922789888000.);
  return turned_by_quarters(s, c, quarters);
}

/// Sine and cosine, each within 2^-104 max(1, |angle|) for |angle| up to 1e8. Exactly odd and even.
CHAOSMAP_RARE Heading<F64x2> heading_of(const F64x2& angle) {
  const double quarters = nearest_quarters(angle.hi);
  F64x2 x = fnma(F64x2(quarters), F64x2(quarter_turn), angle);
  x = fnma(F64x2(quarters), F64x2(quarter_turn_rest, quarter_turn_last), x);

  // Taylor's series, nested: at pi/4 the first terms left out are below 1e-35.
  const F64x2 xx = x * x;
  F64x2 s(1);
  F64x2 c(1);
  CHAOSMAP_KEEP_LOOP
  for (int n = 28; n > 0; n -= 2) {
    s = fnma(xx / F64x2(n * (n + 1)), s, F64x2(1));
    c = fnma(xx / F64x2(n * (n - 1)), c, F64x2(1));
  }
  return turned_by_quarters(x * s, c, quarters);
}

/// e^x, within 2^-103 max(1, |x|) of itself for |x| up to 600.
CHAOSMAP_RARE F64x2 exponential(const F64x2& x) {
  const double doublings = ::rint(x.hi * std::numbers::log2e);
  const F64x2 rest = fnma(F64x2(doublings), F64x2(std::numbers::ln2, 0x1.abc9e3b39803fp-56), x);
  F64x2 sum(1);
  CHAOSMAP_KEEP_LOOP
  for (int n = 23; n > 0; --n) sum = fma(rest / F64x2(n), sum, F64x2(1));
  return sum * F64x2(::ldexp(1.0, static_cast<int>(doublings)));
}

/// The natural logarithm of x >= 0, within 3 ulp; NaN if x is not finite.
CHAOSMAP_INLINE double logarithm(double x) {
  if (x == 0) return -HUGE_VAL;
  int exponent = 0;
  double fraction = ::frexp(x, &exponent);
  if (fraction < std::numbers::sqrt2 / 2) {
    fraction *= 2;
    --exponent;
  }
  // ln f = 2 atanh(z), and |z| < 0.172, so the first term left out is below 1e-18 of the sum.
  const double z = (fraction - 1) / (fraction + 1);
  const double zz = z * z;
  const double tail = polynomial(zz, 2 / 3., 2 / 5., 2 / 7., 2 / 9., 2 / 11., 2 / 13., 2 / 15.,
                                 2 / 17., 2 / 19., 2 / 21.);
  return fma(static_cast<double>(exponent), std::numbers::ln2, fma(z * zz, tail, 2 * z));
}

/// The natural logarithm of x from 1e-250 to 1e250, within 2^-102 max(1, |ln x|).
CHAOSMAP_INLINE F64x2 logarithm(const F64x2& x) {
  const F64x2 guess(logarithm(x.hi));
  const F64x2 excess = fma(x, exponential(-guess), F64x2(-1));
  return guess + fnma(F64x2(excess.hi / 2), excess, excess);
}

CHAOSMAP_END_TARGET

#endif
