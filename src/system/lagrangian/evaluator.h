// From series to recorded arithmetic.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "system/lagrangian/equations.h"
#include "system/lagrangian/functions.h"
#include "system/lagrangian/ldl.h"

namespace chaosmap::lagrangian {

/// Works out a system's series at one state, and each of their shared parts once.
class Evaluator {
 public:
  /// Gives the value of a series that depends on parameters alone.
  using Hoist = std::function<Real(const Series&)>;

  /// With no `hoist`, the parameters' atoms must be `set` like any other.
  explicit Evaluator(const Equations& equations, Hoist hoist = {});

  void set(std::int32_t atom, const Number& value) { atoms_[atom] = value; }
  /// For an atom that appears only in sines and cosines, this will do instead of its value.
  void set_heading(std::int32_t atom, const Heading& heading) { headings_[{{atom, 1}}] = heading; }

  Number operator()(const Series& series);
  std::vector<Number> operator()(std::span<const Series> series);
  Number atom(std::int32_t number);
  Heading heading(const Factors& angle);

  /// The sum of the sizes of its terms, with 1 for each sine or cosine, and without a constant
  /// term. This is the scale on which the series varies, and rounds.
  Real magnitude(const Series& series);

  /// The equations' matrix, or only these rows and columns of its masses.
  Ldl factorized();
  Ldl factorized(std::span<const std::int32_t> coordinates);
  /// The accelerations, and then the multipliers.
  const std::vector<Number>& unknowns();

 private:
  /// An atom, its reciprocal, or a sine or cosine.
  using Base = Monomial;
  struct Term {
    Number coefficient;
    std::map<Base, int> powers;  ///< All above zero. Sines and cosines come first.
  };

  /// For each product of bases, its coefficient, which may depend on parameters.
  using Collected = std::map<std::map<Base, int>, Series>;

  void collect(const Monomial& monomial, const F64x2& coefficient, Collected& collected) const;
  std::vector<Term> terms_of(const Series& series);
  Number value_of(const Base& base);
  Number sum_of(std::vector<Term> terms);
  bool is_hoisted(const Factors& factors) const;

  const Equations* equations_;
  Hoist hoist_;
  std::map<std::int32_t, Number> atoms_;
  std::map<Factors, Heading> headings_;
  std::vector<Number> unknowns_;
};

/// The series of parameters alone that some functions need. They are worked out once for each
/// start, and become those functions' parameters.
class Constants {
 public:
  explicit Constants(const Equations& equations) : equations_(equations) {}

  /// An evaluator, with no state yet, that records in this function.
  Evaluator evaluator(tape::Function& function);
  /// A constant of the caller's own, which `values` leaves at zero.
  std::int32_t reserve();

  std::int32_t count() const { return static_cast<std::int32_t>(series_.size()); }
  /// By an evaluator that has the parameters.
  std::vector<Real> values(Evaluator& evaluate) const;

 private:
  const Equations& equations_;
  std::vector<Series> series_;
  std::map<Series, std::int32_t> indices_;
};

}  // namespace chaosmap::lagrangian
