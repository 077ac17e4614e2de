// Double-word arithmetic (Dekker, 1971): a Real of twice the digits, made of two of any other.
//
// With u the unit roundoff of one word, a product or quotient is within 10 u² of itself, and a sum
// within 3 u² of the sum of its terms' sizes. A sum that cancels could be had more exactly at twice
// the cost, but here the terms are never better than that themselves.
#if defined(CHAOSMAP_NUMBERS_PAIR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_NUMBERS_PAIR_INL_H
#undef CHAOSMAP_NUMBERS_PAIR_INL_H
#else
#define CHAOSMAP_NUMBERS_PAIR_INL_H
#endif

#include <cmath>
#include <concepts>
#include <type_traits>

#include "numbers/real-inl.h"
#include "numbers/wide.h"

CHAOSMAP_BEGIN_TARGET

template <class Real>
struct Pair {
  Real hi, lo;

  Pair() = default;
  CHAOSMAP_SHORT Pair(Real high, Real low) : hi(high), lo(low) {}
  CHAOSMAP_SHORT explicit Pair(double value) : hi(static_cast<Real>(value)), lo(0) {}
  /// The same number in every lane.
  CHAOSMAP_SHORT explicit Pair(const Wide& value) : hi(value.hi), lo(value.lo) {}
  template <std::same_as<double> Word>
  CHAOSMAP_SHORT explicit Pair(const Pair<Word>& value) : hi(value.hi), lo(value.lo) {}

  CHAOSMAP_SHORT explicit operator double() const { return hi; }
  CHAOSMAP_SHORT explicit operator Wide() const { return {hi, lo}; }
};

using F64x2 = Pair<double>;

template <class Real>
constexpr bool is_pair = false;
template <class Real>
constexpr bool is_pair<Pair<Real>> = true;

/// The type in which a trial of precision T is set up and judged.
template <class T>
using AtLeastDouble = std::conditional_t<is_pair<T>, F64x2, double>;

CHAOSMAP_SHORT Wide wide_of(const F64x2& x) { return {x.hi, x.lo}; }

/// a + b, exactly.
template <class Real>
CHAOSMAP_SHORT Pair<Real> exact_sum(const Real& a, const Real& b) {
  const Real sum = a + b;
  const Real b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// The same in half the operations, for |large| >= |small|.
template <class Real>
CHAOSMAP_SHORT Pair<Real> ordered_sum(const Real& large, const Real& small) {
  const Real sum = large + small;
  return {sum, small - (sum - large)};
}

/// a b, whose low word may be a few times too large for its high one.
template <class Real>
CHAOSMAP_SHORT Pair<Real> loose_product(const Pair<Real>& a, const Pair<Real>& b) {
  const Real product = a.hi * b.hi;
  return {product, fma(a.hi, b.lo, fma(a.lo, b.hi, fma(a.hi, b.hi, -product)))};
}

template <class Real>
CHAOSMAP_SHORT Pair<Real> operator-(const Pair<Real>& a) {
  return {-a.hi, -a.lo};
}

template <class Real>
CHAOSMAP_SHORT Pair<Real> operator+(const Pair<Real>& a, const Pair<Real>& b) {
  const Pair<Real> sum = exact_sum(a.hi, b.hi);
  return ordered_sum(sum.hi, sum.lo + (a.lo + b.lo));
}

template <class Real>
CHAOSMAP_SHORT Pair<Real> operator-(const Pair<Real>& a, const Pair<Real>& b) {
  return a + -b;
}

template <class Real>
CHAOSMAP_SHORT Pair<Real> operator*(const Pair<Real>& a, const Pair<Real>& b) {
  const Pair<Real> product = loose_product(a, b);
  return ordered_sum(product.hi, product.lo);
}

template <class Real>
CHAOSMAP_SHORT Pair<Real> fma(const Pair<Real>& a, const Pair<Real>& b, const Pair<Real>& c) {
  return loose_product(a, b) + c;
}

template <class Real>
CHAOSMAP_SHORT Pair<Real> fnma(const Pair<Real>& a, const Pair<Real>& b, const Pair<Real>& c) {
  return c - loose_product(a, b);
}

/// Long division, a word at a time.
template <class Real>
CHAOSMAP_SHORT Pair<Real> operator/(const Pair<Real>& a, const Pair<Real>& b) {
  const Real first = a.hi / b.hi;
  const Real remainder = fnma(first, b.lo, fnma(first, b.hi, a.hi) + a.lo);
  return ordered_sum(first, remainder / b.hi);
}

template <class Real>
CHAOSMAP_SHORT Pair<Real> quotient(const Pair<Real>& dividend, const Pair<Real>& divisor) {
  return dividend / divisor;
}

template <class Real>
CHAOSMAP_SHORT Pair<Real> reciprocal(const Pair<Real>& x) {
  return Pair<Real>(1) / x;
}

/// Word by word, so that an infinite high word cannot spoil the difference.
template <class Real>
CHAOSMAP_SHORT Mask<Real> operator<(const Pair<Real>& a, const Pair<Real>& b) {
  return a.hi - b.hi < b.lo - a.lo;
}

template <class Real>
CHAOSMAP_SHORT Pair<Real> select(const Mask<Real>& mask, const Pair<Real>& yes,
                                 const Pair<Real>& no) {
  return {select(mask, yes.hi, no.hi), select(mask, yes.lo, no.lo)};
}

CHAOSMAP_SHORT double square_root(double x) { return ::sqrt(x); }

/// One step of Newton's method doubles the digits. For x > 0.
CHAOSMAP_SHORT F64x2 square_root(const F64x2& x) {
  const double root = ::sqrt(x.hi);
  return ordered_sum(root, (fnma(root, root, x.hi) + x.lo) / (2 * root));
}

CHAOSMAP_END_TARGET

#endif
