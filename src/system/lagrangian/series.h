// The form in which formulas are simplified and differentiated: a Poisson series. Each term is a
// number, times whole powers of atoms, times the sine or cosine of a sum of angles.
//
// A product of sines becomes a sum, so sin² + cos² = 1 and cos a cos b + sin a sin b = cos(a - b)
// need no rules of their own. Whatever does not fit the form, or would make it long, is an atom.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "numbers/pair-inl.h"

namespace chaosmap::lagrangian {

using physics::F64x2;

/// Atoms with whole numbers that are not zero, in the order of the atoms.
struct Factor {
  std::int32_t atom, count;

  auto operator<=>(const Factor&) const = default;
};
using Factors = std::vector<Factor>;

/// The counts of `a` plus `times` those of `b`.
Factors combined(const Factors& a, const Factors& b, int times = 1);

struct Monomial {
  Factors powers;
  Factors angle;         ///< A sum of multiples, the first of them positive. It is empty for none.
  bool is_sine = false;  ///< Otherwise it has the cosine.

  auto operator<=>(const Monomial&) const = default;
};

class Series {
 public:
  struct Coefficient {
    double hi, lo;

    explicit operator F64x2() const { return {hi, lo}; }
    auto operator<=>(const Coefficient&) const = default;
  };
  using Terms = std::map<Monomial, Coefficient>;

  Series() = default;
  explicit Series(double number) : Series({}, F64x2(number)) {}
  Series(Monomial monomial, const F64x2& coefficient) { add(std::move(monomial), coefficient); }

  /// The angle may have either sign. A term that cancels to its rounding is dropped.
  void add(Monomial monomial, F64x2 coefficient);
  void add(const Series& other, const F64x2& factor = F64x2(1));

  const Terms& terms() const { return terms_; }
  bool is_zero() const { return terms_.empty(); }
  /// Its value, if it has no atoms.
  std::optional<F64x2> number() const;
  bool is_finite() const;

  auto operator<=>(const Series&) const = default;

 private:
  Terms terms_;
};

Series operator+(Series a, const Series& b);
Series operator-(Series a, const Series& b);
Series operator-(const Series& a);
/// Multiplies out, however long that makes it.
Series expanded_product(const Series& a, const Series& b);

}  // namespace chaosmap::lagrangian
