// Recorded numbers of any precision. The precision is a property of the value and not of its type,
// so the code that records with them is compiled once.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "integrate/experiment.h"
#include "numbers/dual-inl.h"
#include "numbers/pair-inl.h"
#include "tape/recorder.h"

namespace chaosmap::tape {

/// One recorded word, a pair of them, or a constant. A constant has 32 digits, and keeps them until
/// it meets a value of one word.
class Real {
 public:
  using Words = physics::Pair<Recorded>;

  Real() = default;
  explicit Real(double constant) : words_(constant) {}
  explicit Real(const physics::F64x2& constant) : words_(constant) {}
  explicit Real(const Recorded& word) : words_(word, Recorded(0)), is_word_(!word.is_constant()) {}
  explicit Real(const Words& words) : words_(words) {}

  const Words& words() const { return words_; }
  const Recorded& hi() const { return words_.hi; }
  /// Whether it is a value of one word.
  bool is_word() const { return is_word_; }
  bool is(double constant) const { return words_.hi.is(constant) && words_.lo.is(0); }
  Precision precision() const;

 private:
  Words words_;
  bool is_word_ = false;
};

/// The mask of a Real.
struct Condition {
  Comparison comparison;
  bool is_of_words;
};

Real operator-(const Real& a);
Real operator+(const Real& a, const Real& b);
Real operator-(const Real& a, const Real& b);
Real operator*(const Real& a, const Real& b);
Real operator/(const Real& a, const Real& b);
Real fma(const Real& a, const Real& b, const Real& c);
Real fnma(const Real& a, const Real& b, const Real& c);
Real reciprocal(const Real& x);
Real square_root(const Real& x);
Real absolute(const Real& x);
Condition operator<(const Real& a, const Real& b);
Real select(const Condition& condition, const Real& yes, const Real& no);

/// The greater of the two, and `b` if either is NaN.
inline Real greater(const Real& a, const Real& b) { return select(b < a, a, b); }

/// A Real with its derivative along a tangent. A derivative that is the constant 0 costs nothing.
using Number = physics::Dual<Real>;

inline Number without_tangent(const Real& x) { return {x, Real(0)}; }
inline Number operator-(const Number& x) { return {-x.value, -x.delta}; }
inline Number reciprocal(const Number& x) {
  const Real inverse = reciprocal(x.value);
  return {inverse, -(inverse * inverse) * x.delta};
}

/// Records a function of Reals in one precision. Its words are f32 only for f32.
class Function {
 public:
  explicit Function(Precision precision);

  Precision precision() const { return precision_; }
  int words_each() const { return precision_ == Precision::f64x2 ? 2 : 1; }

  Real input();
  /// An input of exactly one word, or of exactly two, whatever the precision.
  Real one_word_input();
  Real two_word_input();
  /// The `index` counts Reals.
  Real parameter(std::int32_t index);

  void output(const Real& value);
  void output(std::span<const Real> values);
  void one_word_output(const Real& value) { recorder_->output(value.hi()); }

  /// The function must have the same precision, and only whole Reals for inputs and outputs.
  std::vector<Real> call(const Function& function, std::span<const Real> arguments);

  std::size_t operations() const { return recorder_->operations(); }
  /// It has room for so many Reals as parameters.
  Program program(std::int32_t parameters = 0) const {
    return recorder_->program(parameters * words_each());
  }

 private:
  Real real_of(const Recorded& high, const Recorded& low) const;

  Precision precision_;
  std::shared_ptr<Recorder> recorder_;
};

}  // namespace chaosmap::tape
