// Elementary functions of our own, because libm and libdevice round theirs differently.
#if defined(CHAOSMAP_PHYSICS_ELEMENTARY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_PHYSICS_ELEMENTARY_INL_H
#undef CHAOSMAP_PHYSICS_ELEMENTARY_INL_H
#else
#define CHAOSMAP_PHYSICS_ELEMENTARY_INL_H
#endif

#include <cmath>
#include <numbers>

#include "physics/real-inl.h"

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

/// Sine and cosine, each within 2 ulp for |angle| up to 1e8. Exactly odd and even.
CHAOSMAP_INLINE Heading<double> heading_of(double angle) {
  // Take out whole quarter turns, with pi/2 as a sum of three doubles.
  const double quarters = ::rint(angle * 0x1.45f306dc9c883p-1);
  double x = fnma(quarters, 0x1.921fb54442d18p+0, angle);
  x = fnma(quarters, 0x1.1a62633145c07p-54, x);
  x = fnma(quarters, -0x1.f1976b7ed8fbcp-110, x);

  // Taylor's series: at pi/4 the first terms left out are below 1e-17.
  const double xx = x * x;
  const double s = fma(x * xx,
                       polynomial(xx, -1 / 6., 1 / 120., -1 / 5040., 1 / 362880., -1 / 39916800.,
                                  1 / 6227020800., -1 / 1307674368000., 1 / 355687428096000.),
                       x);
  const double c = polynomial(xx, 1., -1 / 2., 1 / 24., -1 / 720., 1 / 40320., -1 / 3628800.,
                              1 / 479001600., -1 / 87178291200., 1 / 20922789888000.);

  const int quadrant = static_cast<int>(quarters);
  const Heading<double> turned =
      (quadrant & 1) != 0 ? Heading<double>{c, -s} : Heading<double>{s, c};
  return (quadrant & 2) != 0 ? Heading<double>{-turned.sin, -turned.cos} : turned;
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

CHAOSMAP_END_TARGET

#endif
