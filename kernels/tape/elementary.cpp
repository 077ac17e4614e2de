#include "tape/elementary.h"

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

namespace chaosmap::tape {
namespace {

using physics::F64x2;

/// The one of three choices that is for x's precision.
template <class T>
T by_precision(const Real& x, T f32, T f64, T f64x2) {
  return std::array{f32, f64, f64x2}.at(static_cast<std::size_t>(x.precision()));
}

/// A word in the precision of `like`, so that what is done with it rounds no more than that does.
Real widened(const Recorded& word, const Real& like) {
  return like.is_word() ? Real(word) : Real(Real::Words(word, Recorded(0)));
}

/// The whole number nearest to x times the factor. Adding the shift pushes the fraction out.
Recorded nearest_whole(const Recorded& x, double factor) {
  const Recorded shift(x.word() == Word::f32 ? 0x1.8p23 : 0x1.8p52);
  return fma(x, Recorded(factor), shift) - shift;
}

/// x - count * unit, where the unit is the sum of three doubles. It is taken off a word at a time,
/// so that the first product, which cancels most of x, is exact.
Real reduced(Real x, const Recorded& count, const std::array<double, 3>& unit) {
  std::array parts = unit;
  if (x.precision() == Precision::f32) {
    F64x2 rest(unit[0], unit[1]);
    for (double& part : parts) {
      part = static_cast<float>(rest.hi);
      rest = rest - F64x2(part);
    }
  }
  const Real multiple = widened(count, x);
  for (const double part : parts) x = fnma(multiple, Real(part), x);
  return x;
}

F64x2 inverse_factorial(int n) {
  F64x2 factorial(1);
  for (int k = 2; k <= n; ++k) factorial = factorial * F64x2(k);
  return reciprocal(factorial);
}

/// The sum of coefficient(k) x^k for k below `terms`, by Horner's rule.
Real series(const Real& x, int terms, const auto& coefficient) {
  Real sum(0);
  for (int k = terms - 1; k >= 0; --k) sum = fma(sum, x, Real(coefficient(k)));
  return sum;
}

constexpr std::array ln2_parts{std::numbers::ln2, 0x1.abc9e3b39803fp-56, 0x1.7b57a079a1934p-111};

/// e^x as scale * (1 + excess).
struct Exponential {
  Real scale, excess;
};

Exponential exponential_parts(const Real& x) {
  const Recorded doublings = nearest_whole(x.hi(), std::numbers::log2e);
  const Real rest = reduced(x, doublings, ln2_parts);
  const Real tail =
      series(rest, by_precision(x, 6, 12, 22), [](int k) { return inverse_factorial(k + 2); });
  return {widened(Recorded::of(Op::power_of_two, doublings), x), fma(rest * rest, tail, rest)};
}

/// For x in the range of `logarithm`, with so many terms of a series after its first.
Real logarithm_by(const Real& x, int terms) {
  const Recorded exponent = Recorded::of(Op::exponent, x.hi() * Recorded(std::numbers::sqrt2));
  const Real fraction = x * widened(Recorded::of(Op::power_of_two, -exponent), x);

  // ln f = 2 atanh(z), and |z| < 0.172.
  const Real excess = fraction - Real(1);
  const Real z = excess / (fraction + Real(1));
  const Real zz = z * z;
  const Real tail = series(zz, terms, [](int k) { return F64x2(2) / F64x2(2 * k + 3); });
  const Real of_fraction = fma(z * zz, tail, z + z);
  return fma(widened(exponent, x), Real(F64x2(ln2_parts[0], ln2_parts[1])), of_fraction);
}

}  // namespace

physics::Heading<Real> heading_of(const Real& angle) {
  const Recorded quarters = nearest_whole(angle.hi(), 2 * std::numbers::inv_pi);
  const Real x =
      reduced(angle, quarters,
              {physics::quarter_turn, physics::quarter_turn_rest, physics::quarter_turn_last});

  // Taylor's series: at pi/4 the first terms left out are below u / 2.
  const Real minus_xx = -(x * x);
  const int terms = by_precision(angle, 4, 8, 13);
  const Real sin = fma(
      x * minus_xx, series(minus_xx, terms, [](int k) { return inverse_factorial(2 * k + 3); }), x);
  const Real cos = series(minus_xx, terms + 1, [](int k) { return inverse_factorial(2 * k); });

  // For q from -2 to 2, q quarter turns have the sine q (2 - |q|) and the cosine 1 - |q|.
  const Recorded q = fnma(nearest_whole(quarters, 0.25), Recorded(4), quarters);
  return physics::turned<Real>({sin, cos}, {widened(q * (Recorded(2) - absolute(q)), angle),
                                            widened(Recorded(1) - absolute(q), angle)});
}

Real exponential(const Real& x) {
  const auto [scale, excess] = exponential_parts(x);
  const Real value = fma(scale, excess, scale);
  const Real limit(by_precision(x, 87, 708, 708));
  const Real below_limit = select(limit < x, Real(HUGE_VAL), value);
  return select(x < -limit, Real(0), below_limit);
}

Real logarithm(const Real& x) {
  const Real value = logarithm_by(x, by_precision(x, 4, 10, 21));
  const double limit = by_precision(x, 1e37, 1e300, 1e300);
  const Real if_small = select(x < Real(0), Real(NAN), Real(-HUGE_VAL));
  const Real otherwise = select(Real(limit) < x, Real(HUGE_VAL), value);
  return select(x < Real(1 / limit), if_small, otherwise);
}

Real rough_logarithm(const Real& x) { return logarithm_by(x, 4); }

Real hyperbolic_tangent(const Real& x) {
  const Real size = physics::lesser(Real(40), absolute(x));  // From there on it is 1.
  const auto [scale, excess] = exponential_parts(size + size);
  const Real less_one = fma(scale, excess, scale - Real(1));
  const Real value = less_one / (less_one + Real(2));
  return select(x < Real(0), -value, value);
}

Real power(const Real& x, const Real& y) {
  const Real to_no_more = select(y < Real(0), Real(HUGE_VAL), Real(1));
  const Real of_zero = select(Real(0) < y, x, to_no_more);
  const Real otherwise = select(x < Real(0), Real(NAN), of_zero);
  const Real value = exponential(y * logarithm(x));
  return select(Real(0) < x, value, otherwise);
}

}  // namespace chaosmap::tape
