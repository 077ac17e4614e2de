#include "system/lagrangian/evaluator.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <utility>

namespace chaosmap::lagrangian {
namespace {

/// A number times powers of sines and cosines.
struct WaveProduct {
  double factor;
  std::map<Monomial, int> powers;
};

/// A sine or cosine as a sum of products of those that are cheaper or more accurate.
std::vector<WaveProduct> wave_products(const Factors& angle, bool is_sine) {
  if (angle.empty())
    return is_sine ? std::vector<WaveProduct>{} : std::vector<WaveProduct>{{1, {}}};
  if (angle.size() > 1 || angle[0].count != 2) return {{1, {{{{}, angle, is_sine}, 1}}}};
  // A sine squared was rewritten as (1 - cos 2x) / 2, which would lose its digits near zero.
  const Monomial sin{{}, {{angle[0].atom, 1}}, true};
  const Monomial cos{{}, sin.angle, false};
  if (is_sine) return {{2, {{sin, 1}, {cos, 1}}}};
  return {{1, {}}, {-2, {{sin, 2}}}};
}

}  // namespace

Evaluator::Evaluator(const Equations& equations, Hoist hoist)
    : equations_(&equations), hoist_(std::move(hoist)) {}

bool Evaluator::is_hoisted(const Factors& factors) const {
  return hoist_ && equations_->algebra.variables_of(factors).none();
}

void Evaluator::collect(const Monomial& monomial, const F64x2& coefficient,
                        Collected& collected) const {
  std::map<Base, int> powers;
  Factors constant_powers;
  for (const auto& [atom, count] : monomial.powers) {
    if (is_hoisted({{atom, 1}})) {
      constant_powers.push_back({atom, count});
    } else {
      powers[{{{atom, count > 0 ? 1 : -1}}}] = std::abs(count);
    }
  }

  // The coordinates' part of an angle is taken apart from the rest, such as a drive's phase.
  const auto end_of_own = std::ranges::find_if_not(monomial.angle, [&](const Factor& factor) {
    return equations_->algebra.is_coordinate(factor.atom);
  });
  const Factors own(monomial.angle.begin(), end_of_own);
  const Factors other(end_of_own, monomial.angle.end());
  for (const bool other_is_sine : {false, true}) {
    const bool own_is_sine = monomial.is_sine != other_is_sine;
    const Series rest({{}, other, other_is_sine},
                      own_is_sine && other_is_sine ? -coefficient : coefficient);
    if (rest.is_zero()) continue;
    const auto& [wave, weight] = *rest.terms().begin();
    for (auto [factor, all] : wave_products(own, own_is_sine)) {
      all.insert(powers.begin(), powers.end());
      Monomial constant = wave;
      if (!wave.angle.empty() && !is_hoisted(wave.angle)) all[std::exchange(constant, {})] = 1;
      constant.powers = constant_powers;
      collected[all].add(constant, F64x2(weight) * F64x2(factor));
    }
  }
}

std::vector<Evaluator::Term> Evaluator::terms_of(const Series& series) {
  Collected collected;
  for (const auto& [monomial, coefficient] : series.terms()) {
    collect(monomial, F64x2(coefficient), collected);
  }
  std::vector<Term> terms;
  for (const auto& [powers, coefficient] : collected) {
    if (coefficient.is_zero()) continue;
    const auto number = coefficient.number();
    terms.push_back({tape::without_tangent(number ? Real(*number) : hoist_(coefficient)), powers});
  }
  return terms;
}

// NOLINTBEGIN(misc-no-recursion): the algebra limits the atoms' nesting, and a term's factors.
Number Evaluator::operator()(const Series& series) { return sum_of(terms_of(series)); }

std::vector<Number> Evaluator::operator()(std::span<const Series> series) {
  std::vector<Number> values;
  for (const Series& each : series) values.push_back((*this)(each));
  return values;
}

/// Horner's rule in several variables: each term goes with the others that share its commonest
/// base.
Number Evaluator::sum_of(std::vector<Term> terms) {
  Number sum(0);
  std::map<Base, int> uses;
  for (const Term& term : terms) {
    if (term.powers.empty()) sum = term.coefficient;
    for (const auto& [base, count] : term.powers) ++uses[base];
  }
  std::map<Base, std::vector<Term>> groups;
  for (Term& term : terms) {
    if (term.powers.empty()) continue;
    // Of equals the last is taken out, which leaves a coefficient with its sine, for others to
    // share.
    const Base* commonest = &term.powers.begin()->first;
    for (const auto& [base, count] : term.powers) {
      if (uses[base] >= uses[*commonest]) commonest = &base;
    }
    std::vector<Term>& group = groups[*commonest];
    group.push_back(std::move(term));
  }

  for (auto& [base, group] : groups) {
    int shared = group.front().powers[base];
    for (Term& term : group) shared = std::min(shared, term.powers[base]);
    for (Term& term : group) {
      term.powers[base] -= shared;
      if (term.powers[base] == 0) term.powers.erase(base);
    }
    const Number rest = sum_of(std::move(group));
    sum = fma(rest, whole_power(value_of(base), shared), sum);
  }
  return sum;
}

Number Evaluator::value_of(const Base& base) {
  if (base.powers.empty()) return base.is_sine ? heading(base.angle).sin : heading(base.angle).cos;
  const Number value = atom(base.powers[0].atom);
  return base.powers[0].count > 0 ? value : reciprocal(value);
}

Number Evaluator::atom(std::int32_t number) {
  if (const auto known = atoms_.find(number); known != atoms_.end()) return known->second;
  const Atom& atom = equations_->algebra[number];
  const Number value = atom.kind == Atom::Kind::unknown
                           ? unknowns()[atom.index]
                           : function_value(atom.kind, (*this)(std::span(atom.arguments)));
  return atoms_[number] = value;
}

Heading Evaluator::heading(const Factors& angle) {
  if (const auto known = headings_.find(angle); known != headings_.end()) return known->second;
  const auto sum = [&](const Factors& first, const Factors& second) {
    const Heading a = heading(first);
    return physics::turned(a, heading(second));
  };
  const auto [base, times] = angle.back();
  Heading result;
  if (angle.size() > 1) {
    result = sum({angle.begin(), std::prev(angle.end())}, {angle.back()});
  } else if (times < 0) {
    result = heading({{base, -times}});
    result.sin = -result.sin;
  } else if (times > 1) {
    result = sum({{base, times / 2}}, {{base, times - times / 2}});
  } else {
    result = heading_of(atom(base));
  }
  return headings_[angle] = result;
}

Ldl Evaluator::factorized() {
  std::vector<std::vector<Number>> lower;
  lower.reserve(equations_->matrix.size());
  for (const std::vector<Series>& row : equations_->matrix) lower.push_back((*this)(row));
  return {lower, static_cast<std::size_t>(equations_->count)};
}

const std::vector<Number>& Evaluator::unknowns() {
  if (!unknowns_.empty()) return unknowns_;
  const Ldl matrix = factorized();
  unknowns_ = matrix.solve((*this)(equations_->right_side));
  for (std::size_t i = equations_->count; i < unknowns_.size(); ++i) unknowns_[i] = -unknowns_[i];
  return unknowns_;
}
// NOLINTEND(misc-no-recursion)

Ldl Evaluator::factorized(std::span<const std::int32_t> coordinates) {
  std::vector<std::vector<Number>> lower(coordinates.size());
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    for (const std::int32_t column : coordinates.first(i + 1)) {
      lower[i].push_back((*this)(equations_->matrix[coordinates[i]][column]));
    }
  }
  return {lower, lower.size()};
}

Real Evaluator::magnitude(const Series& series) {
  const Algebra& algebra = equations_->algebra;
  Real sum(0);
  for (const auto& [monomial, coefficient] : series.terms()) {
    if ((algebra.variables_of(monomial.powers) | algebra.variables_of(monomial.angle)).none()) {
      continue;
    }
    sum = sum + absolute((*this)(Series({monomial.powers}, F64x2(coefficient))).value);
  }
  return sum;
}

Evaluator Constants::evaluator(tape::Function& function) {
  return Evaluator(equations_, [this, &function](const Series& series) {
    // A constant and its opposite are one parameter.
    const bool is_negative = series.terms().begin()->second.hi < 0;
    const auto [entry, is_new] = indices_.try_emplace(is_negative ? -series : series, count());
    if (is_new) series_.push_back(entry->first);
    const Real value = function.parameter(entry->second);
    return is_negative ? -value : value;
  });
}

std::int32_t Constants::reserve() {
  series_.emplace_back();
  return count() - 1;
}

std::vector<Real> Constants::values(Evaluator& evaluate) const {
  std::vector<Real> values;
  values.reserve(series_.size());
  for (const Series& series : series_) values.push_back(evaluate(series).value);
  return values;
}

}  // namespace chaosmap::lagrangian
