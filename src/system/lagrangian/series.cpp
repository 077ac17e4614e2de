#include "system/lagrangian/series.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace chaosmap::lagrangian {

Factors combined(const Factors& a, const Factors& b, int times) {
  Factors sum = a;
  for (const auto& [atom, count] : b) {
    auto place = std::ranges::lower_bound(sum, atom, {}, &Factor::atom);
    if (place == sum.end() || place->atom != atom) place = sum.insert(place, {atom, 0});
    place->count += times * count;
    if (place->count == 0) sum.erase(place);
  }
  return sum;
}

void Series::add(Monomial monomial, F64x2 coefficient) {
  if (coefficient.hi == 0 || (monomial.is_sine && monomial.angle.empty())) return;
  if (!monomial.angle.empty() && monomial.angle.front().count < 0) {
    monomial.angle = combined({}, monomial.angle, -1);
    if (monomial.is_sine) coefficient = -coefficient;
  }
  const auto [term, is_new] = terms_.try_emplace(std::move(monomial), Coefficient{0, 0});
  const F64x2 sum = is_new ? coefficient : F64x2(term->second) + coefficient;
  term->second = {sum.hi, sum.lo};
  if (std::abs(sum.hi) < 0x1p-96 * std::abs(coefficient.hi)) terms_.erase(term);
}

void Series::add(const Series& other, const F64x2& factor) {
  for (const auto& [monomial, coefficient] : other.terms_) {
    add(monomial, factor * F64x2(coefficient));
  }
}

std::optional<F64x2> Series::number() const {
  if (terms_.empty()) return F64x2(0);
  if (terms_.size() > 1 || terms_.begin()->first != Monomial{}) return std::nullopt;
  return F64x2(terms_.begin()->second);
}

bool Series::is_finite() const {
  return std::ranges::all_of(
      terms_, [](const auto& term) { return std::isfinite(term.second.hi + term.second.lo); });
}

Series operator+(Series a, const Series& b) {
  a.add(b);
  return a;
}

Series operator-(Series a, const Series& b) {
  a.add(b, F64x2(-1));
  return a;
}

Series operator-(const Series& a) { return Series() - a; }

Series expanded_product(const Series& a, const Series& b) {
  Series product;
  for (const auto& [x, of_x] : a.terms()) {
    for (const auto& [y, of_y] : b.terms()) {
      const Factors powers = combined(x.powers, y.powers);
      const F64x2 whole = F64x2(of_x) * F64x2(of_y);
      if (x.angle.empty() || y.angle.empty()) {
        const Monomial& wave = x.angle.empty() ? y : x;
        product.add({powers, wave.angle, wave.is_sine}, whole);
        continue;
      }
      // Werner's formulas, such as 2 sin x cos y = sin(x + y) + sin(x - y).
      const F64x2 half = whole * F64x2(0.5);
      const bool is_sine = x.is_sine != y.is_sine;
      product.add({powers, combined(x.angle, y.angle), is_sine},
                  x.is_sine && y.is_sine ? -half : half);
      product.add({powers, combined(x.angle, y.angle, -1), is_sine},
                  !x.is_sine && y.is_sine ? -half : half);
    }
  }
  return product;
}

}  // namespace chaosmap::lagrangian
