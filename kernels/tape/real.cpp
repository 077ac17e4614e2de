#include "tape/real.h"

#include <cstddef>

namespace chaosmap::tape {
namespace {

/// Multiplying a pair by one of these needs no arithmetic.
bool is_trivial_factor(const Real& x) { return x.is(0) || x.is(1) || x.is(-1); }

}  // namespace

Precision Real::precision() const {
  if (!is_word_) return Precision::f64x2;
  return hi().word() == Word::f32 ? Precision::f32 : Precision::f64;
}

Real operator-(const Real& a) { return a.is_word() ? Real(-a.hi()) : Real(-a.words()); }

Real operator+(const Real& a, const Real& b) {
  if (a.is(0)) return b;
  if (b.is(0)) return a;
  return a.is_word() || b.is_word() ? Real(a.hi() + b.hi()) : Real(a.words() + b.words());
}

Real operator-(const Real& a, const Real& b) { return a + -b; }

Real operator*(const Real& a, const Real& b) {
  if (a.is_word() || b.is_word()) return Real(a.hi() * b.hi());
  if (is_trivial_factor(a)) return Real(Real::Words(a.hi() * b.hi(), a.hi() * b.words().lo));
  if (is_trivial_factor(b)) return Real(Real::Words(b.hi() * a.hi(), b.hi() * a.words().lo));
  return Real(a.words() * b.words());
}

Real operator/(const Real& a, const Real& b) {
  return a.is_word() || b.is_word() ? Real(a.hi() / b.hi()) : Real(a.words() / b.words());
}

Real fma(const Real& a, const Real& b, const Real& c) {
  if (is_trivial_factor(a) || is_trivial_factor(b) || c.is(0)) return a * b + c;
  if (a.is_word() || b.is_word()) return Real(fma(a.hi(), b.hi(), c.hi()));
  return c.is_word() ? a * b + c : Real(fma(a.words(), b.words(), c.words()));
}

Real fnma(const Real& a, const Real& b, const Real& c) { return fma(-a, b, c); }

Real reciprocal(const Real& x) { return x.is_word() ? Real(reciprocal(x.hi())) : Real(1) / x; }

Real square_root(const Real& x) {
  const Recorded root = square_root(x.hi());
  if (x.is_word()) return Real(root);
  // One step of Newton's method doubles the digits.
  const Recorded rest = (fnma(root, root, x.hi()) + x.words().lo) / (root + root);
  return Real(physics::ordered_sum(root, select(Recorded(0) < root, rest, Recorded(0))));
}

Real absolute(const Real& x) {
  return x.is_word() ? Real(absolute(x.hi())) : select({x.hi() < Recorded(0), false}, -x, x);
}

Condition operator<(const Real& a, const Real& b) {
  if (a.is_word() || b.is_word()) return {a.hi() < b.hi(), true};
  return {a.words() < b.words(), false};
}

Real select(const Condition& condition, const Real& yes, const Real& no) {
  if (condition.is_of_words || yes.is_word() || no.is_word()) {
    return Real(select(condition.comparison, yes.hi(), no.hi()));
  }
  return Real(physics::select(condition.comparison, yes.words(), no.words()));
}

Function::Function(Precision precision)
    : precision_(precision),
      recorder_(std::make_shared<Recorder>(precision == Precision::f32 ? Word::f32 : Word::f64)) {}

Real Function::real_of(const Recorded& high, const Recorded& low) const {
  return words_each() == 2 ? Real(Real::Words(high, low)) : Real(high);
}

Real Function::input() { return words_each() == 2 ? two_word_input() : one_word_input(); }

Real Function::one_word_input() { return real_of(recorder_->input(), Recorded(0)); }

Real Function::two_word_input() {
  const Recorded high = recorder_->input();
  return real_of(high, recorder_->input());
}

Real Function::parameter(std::int32_t index) {
  const Recorded high = recorder_->parameter(words_each() * index);
  return real_of(high, words_each() == 2 ? recorder_->parameter(2 * index + 1) : Recorded(0));
}

void Function::output(const Real& value) {
  recorder_->output(value.hi());
  if (words_each() == 2) recorder_->output(value.words().lo);
}

void Function::output(std::span<const Real> values) {
  for (const Real& value : values) output(value);
}

std::vector<Real> Function::call(const Function& function, std::span<const Real> arguments) {
  std::vector<Recorded> words;
  for (const Real& argument : arguments) {
    words.push_back(argument.hi());
    if (words_each() == 2) words.push_back(argument.words().lo);
  }
  words = recorder_->call(function.recorder_, words);
  std::vector<Real> results;
  for (std::size_t i = 0; i < words.size(); i += words_each()) {
    results.push_back(real_of(words[i], words[i + words_each() - 1]));
  }
  return results;
}

}  // namespace chaosmap::tape
