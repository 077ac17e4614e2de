#include "system/lagrangian/algebra.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/errors.h"
#include "system/lagrangian/functions.h"

namespace chaosmap::lagrangian {
namespace {

// Together these keep the derivation of any system under a second.
constexpr std::size_t max_atoms = 5000;
constexpr std::size_t max_work = 1'000'000;  ///< Terms and factors, in all the products.
constexpr int max_depth = 2 * max_nesting;
constexpr int max_count = 1000;  ///< A power, or a multiple of an angle.

/// A longer product stays in brackets. This limit has room for the squared speed of 32 links.
constexpr std::size_t longest_product = 1200;
/// So does a longer derivative of an atom, which the chain rule would otherwise copy at each level.
constexpr std::size_t longest_derivative = 6;

[[noreturn]] void refuse_size(std::string_view what, std::size_t limit) {
  throw BadInput(
      fmt::format("the system is too large: its equations pass the limit of {} {}", limit, what));
}

bool is_small_whole(const F64x2& x, int most) {
  return x.lo == 0 && x.hi == std::rint(x.hi) && std::abs(x.hi) <= most;
}

F64x2 value_of(const tape::Real& constant) {
  return {constant.hi().constant(), constant.words().lo.constant()};
}

}  // namespace

Algebra::Algebra(std::int32_t coordinates) : coordinates_(coordinates) {
  for (std::int32_t i = 0; i <= time(); ++i) find({Atom::Kind::variable, i});
  for (std::int32_t i = 0; i < coordinates; ++i) rates_.set(rate(i));
}

std::int32_t Algebra::find(Atom atom) {
  const auto [entry, is_new] = numbers_.try_emplace({atom.kind, atom.index, atom.arguments},
                                                    static_cast<std::int32_t>(atoms_.size()));
  if (!is_new) return entry->second;

  if (atom.kind == Atom::Kind::variable) atom.variables.set(atom.index);
  if (atom.kind == Atom::Kind::unknown) atom.variables.set(atom.variables.size() - 1);
  for (const Series& argument : atom.arguments) {
    if (!argument.is_finite()) throw BadInput("the system's equations overflow with these values");
    atom.variables |= variables_of(argument);
    for (const auto& [monomial, coefficient] : argument.terms()) {
      for (const Factors* factors : {&monomial.powers, &monomial.angle}) {
        for (const Factor& factor : *factors) {
          atom.depth = std::max(atom.depth, atoms_[factor.atom].depth + 1);
        }
      }
    }
  }
  if (atom.depth > max_depth) refuse_size("levels of nesting", max_depth);
  if (atoms_.size() == max_atoms) refuse_size("functions and brackets", max_atoms);
  atoms_.push_back(std::move(atom));
  return entry->second;
}

Variables Algebra::variables_of(const Factors& factors) const {
  Variables variables;
  for (const Factor& factor : factors) variables |= atoms_[factor.atom].variables;
  return variables;
}

Variables Algebra::variables_of(const Series& series) const {
  Variables variables;
  for (const auto& [monomial, coefficient] : series.terms()) {
    variables |= variables_of(monomial.powers) | variables_of(monomial.angle);
  }
  return variables;
}

Series Algebra::bracketed(const Series& series) {
  if (series.is_zero()) return series;
  const auto& [first, coefficient] = *series.terms().begin();
  if (series.terms().size() == 1 && first.angle.empty()) return series;
  // A sum and its opposite share one atom.
  if (coefficient.hi < 0) return -series_of(find({Atom::Kind::bracket, 0, {-series}}));
  return series_of(find({Atom::Kind::bracket, 0, {series}}));
}

Series Algebra::multiplied_out(const Series& a, const Series& b) {
  Series product = expanded_product(a, b);
  work_ += a.terms().size() * b.terms().size();
  for (const auto& [monomial, coefficient] : product.terms()) {
    for (const Factors* factors : {&monomial.powers, &monomial.angle}) {
      work_ += factors->size();
      for (const Factor& factor : *factors) {
        if (std::abs(factor.count) > max_count) refuse_size("on a power", max_count);
      }
    }
  }
  if (work_ > max_work) refuse_size("steps of algebra", max_work);
  return product;
}

/// Kinetic energies simplify when they are multiplied out. Other sums only lose digits that way.
bool Algebra::may_cancel(const Series& series) const {
  return has_rates(variables_of(series)) ||
         std::ranges::any_of(series.terms(),
                             [](const auto& term) { return !term.first.angle.empty(); });
}

Series Algebra::product(const Series& a, const Series& b) {
  const std::size_t shorter = std::min(a.terms().size(), b.terms().size());
  const bool is_short = a.terms().size() * b.terms().size() <= longest_product;
  if (is_short && (shorter <= 1 || (may_cancel(a) && may_cancel(b)))) return multiplied_out(a, b);
  // A factor in which nothing can cancel need not keep the other from being simplified.
  const Series left = is_short && may_cancel(a) ? a : bracketed(a);
  const Series right = is_short && may_cancel(b) ? b : bracketed(b);
  return multiplied_out(left, right);
}

Series Algebra::power(const Series& base, int exponent) {
  if (exponent == 1) return base;
  if (exponent == 2) return product(base, base);
  if (exponent == 0) return Series(1);
  if (base.is_zero()) return Series(exponent > 0 ? 0 : HUGE_VAL);

  const Series single = bracketed(base);
  const auto& [monomial, coefficient] = *single.terms().begin();
  F64x2 scale(1);
  for (int i = 0; i < std::abs(exponent); ++i) scale = scale * F64x2(coefficient);
  return multiplied_out({{combined({}, monomial.powers, exponent)}, F64x2(1)},
                        {{}, exponent > 0 ? scale : reciprocal(scale)});
}

Series Algebra::power(const Series& base, const Series& exponent) {
  if (const auto number = exponent.number()) {
    if (is_small_whole(*number, max_count)) return power(base, static_cast<int>(number->hi));
    if (const F64x2 twice = *number + *number; is_small_whole(twice, max_count)) {
      return power(function(Atom::Kind::sqrt, base), static_cast<int>(twice.hi));
    }
  }
  return call(Atom::Kind::power, {base, exponent});
}

Series Algebra::function(Atom::Kind kind, const Series& argument) { return call(kind, {argument}); }

Series Algebra::call(Atom::Kind kind, std::vector<Series> arguments) {
  std::vector<tape::Number> numbers;
  for (const Series& argument : arguments) {
    const auto number = argument.number();
    if (!number) return series_of(find({kind, 0, std::move(arguments)}));
    numbers.push_back(tape::without_tangent(tape::Real(*number)));
  }
  return {{}, value_of(function_value(kind, numbers).value)};
}

Series Algebra::wave(const Series& angle, bool is_sine) {
  // Whole multiples of coordinates are angles of their own. All the rest is one more angle.
  Factors multiples;
  Series rest;
  for (const auto& [monomial, coefficient] : angle.terms()) {
    const Factors& powers = monomial.powers;
    if (monomial.angle.empty() && powers.size() == 1 && powers[0].count == 1 &&
        is_coordinate(powers[0].atom) && is_small_whole(F64x2(coefficient), 8)) {
      multiples = combined(multiples, powers, static_cast<int>(coefficient.hi));
    } else {
      rest.add(monomial, F64x2(coefficient));
    }
  }
  if (const auto number = rest.number()) {
    const auto [sin, cos] = tape::heading_of(tape::Real(*number));
    // What is left of sin(pi) is only the rounding of pi.
    const auto exact = [noise = 0x1p-100 * std::abs(number->hi)](const tape::Real& x) {
      return std::abs(value_of(x).hi) < noise ? F64x2(0) : value_of(x);
    };
    return Series({{}, multiples, is_sine}, exact(cos)) +
           Series({{}, multiples, !is_sine}, is_sine ? exact(sin) : -exact(sin));
  }
  const bool is_negative = rest.terms().begin()->second.hi < 0;
  const std::int32_t atom = find({Atom::Kind::bracket, 0, {is_negative ? -rest : rest}});
  return {{{}, combined(multiples, {{atom, is_negative ? -1 : 1}}), is_sine}, F64x2(1)};
}

// NOLINTBEGIN(misc-no-recursion): atoms nest no deeper than max_depth.
Series Algebra::derivative(const Series& series, std::int32_t variable) {
  Series sum;
  for (const auto& [monomial, coefficient] : series.terms()) {
    const auto& [powers, angle, is_sine] = monomial;
    const auto add = [&, scale = F64x2(coefficient)](const Factor& factor, Monomial outer) {
      const Series& inner = derivative_of_atom(factor.atom, variable);
      sum.add(multiplied_out({std::move(outer), scale * F64x2(factor.count)}, inner));
    };
    for (const Factor& factor : powers) {
      if (!atoms_[factor.atom].variables[variable]) continue;
      add(factor, {combined(powers, {{factor.atom, -1}}), angle, is_sine});
    }
    for (const auto& [atom, times] : angle) {
      if (!atoms_[atom].variables[variable]) continue;
      add({atom, is_sine ? times : -times}, {powers, angle, !is_sine});
    }
  }
  return sum;
}

const Series& Algebra::derivative_of_atom(std::int32_t atom, std::int32_t variable) {
  const std::pair key(atom, variable);
  if (const auto known = derivatives_.find(key); known != derivatives_.end()) return known->second;
  if (atom == variable) return derivatives_[key] = Series(1);

  const Atom copy = atoms_[atom];  // New atoms may move it.
  const Series self = series_of(atom);
  const Series& x = copy.arguments.front();
  Series slope;
  switch (copy.kind) {
    case Atom::Kind::bracket: slope = Series(1); break;
    case Atom::Kind::sqrt: slope.add(power(self, -1), F64x2(0.5)); break;
    case Atom::Kind::exp: slope = self; break;
    case Atom::Kind::log: slope = power(x, -1); break;
    case Atom::Kind::tanh: slope = Series(1) - power(self, 2); break;
    case Atom::Kind::abs: slope = function(Atom::Kind::sign, x); break;
    case Atom::Kind::power:
      slope = power(x, copy.arguments[1] - Series(1));
      slope = product(copy.arguments[1], slope);
      break;
    case Atom::Kind::sign:
    case Atom::Kind::variable:
    case Atom::Kind::parameter:
    case Atom::Kind::unknown: break;
  }
  Series result = product(slope, derivative(x, variable));
  if (copy.kind == Atom::Kind::power && variables_of(copy.arguments[1])[variable]) {
    slope = product(self, function(Atom::Kind::log, x));
    result.add(product(slope, derivative(copy.arguments[1], variable)));
  }
  return derivatives_[key] =
             result.terms().size() > longest_derivative ? bracketed(result) : result;
}
// NOLINTEND(misc-no-recursion)

Series Algebra::drift(const Series& series) {
  Series sum = derivative(series, time());
  for (std::int32_t i = 0; i < coordinates_; ++i) {
    sum.add(multiplied_out(derivative(series, i), series_of(rate(i))));
  }
  return sum;
}

Series Algebra::time_derivative(const Series& series) {
  Series sum = drift(series);
  for (std::int32_t i = 0; i < coordinates_; ++i) {
    const Series slope = derivative(series, rate(i));
    if (!slope.is_zero()) sum.add(multiplied_out(slope, unknown(i)));
  }
  return sum;
}

}  // namespace chaosmap::lagrangian
