#include "system/lagrangian/ldl.h"

#include <algorithm>

namespace chaosmap::lagrangian {

Ldl::Ldl(const std::vector<std::vector<Number>>& lower, std::size_t masses) : lower_(lower) {
  // The end of a chain goes first, and before it any constant pivot, which needs no division.
  for (const bool is_constant : {true, false}) {
    for (std::size_t i = masses; i-- > 0;) {
      if (lower[i][i].value.hi().is_constant() == is_constant) order_.push_back(i);
    }
  }
  for (std::size_t i = masses; i < lower.size(); ++i) order_.push_back(i);

  const std::size_t size = order_.size();
  for (std::size_t i = 0; i < size; ++i) {
    std::vector<Real>& row = factors_.emplace_back();
    for (std::size_t j = 0; j <= i; ++j) {
      row.push_back(lower[std::max(order_[i], order_[j])][std::min(order_[i], order_[j])].value);
    }
  }
  for (std::size_t k = 0; k < size; ++k) {
    inverse_pivots_.push_back(reciprocal(factors_[k][k]));
    // From the last row up, so that the rows above still hold the column as it was.
    for (std::size_t i = size - 1; i > k; --i) {
      const Real multiplier = factors_[i][k] * inverse_pivots_[k];
      for (std::size_t j = k + 1; j <= i; ++j) {
        factors_[i][j] = fnma(multiplier, factors_[j][k], factors_[i][j]);
      }
      factors_[i][k] = multiplier;
    }
  }
}

std::vector<Number> Ldl::solve(const std::vector<Number>& right_side) const {
  std::vector<Real> known(right_side.size());
  std::ranges::transform(right_side, known.begin(), &Number::value);
  const std::vector<Real> x = solve_values(known);

  // M dx = db - dM x.
  for (std::size_t i = 0; i < x.size(); ++i) {
    known[i] = right_side[i].delta;
    for (std::size_t j = 0; j < x.size(); ++j) {
      known[i] = fnma(lower_[std::max(i, j)][std::min(i, j)].delta, x[j], known[i]);
    }
  }
  const std::vector<Real> dx = solve_values(known);
  std::vector<Number> solution(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) solution[i] = {x[i], dx[i]};
  return solution;
}

std::vector<Real> Ldl::solve_values(const std::vector<Real>& right_side) const {
  const std::size_t size = order_.size();
  std::vector<Real> y;
  for (std::size_t i = 0; i < size; ++i) {
    y.push_back(right_side[order_[i]]);
    for (std::size_t k = 0; k < i; ++k) y[i] = fnma(factors_[i][k], y[k], y[i]);
  }
  std::vector<Real> x(size);
  for (std::size_t k = size; k-- > 0;) {
    y[k] = y[k] * inverse_pivots_[k];
    for (std::size_t i = size - 1; i > k; --i) y[k] = fnma(factors_[i][k], y[i], y[k]);
    x[order_[k]] = y[k];
  }
  return x;
}

Real Ldl::least_pivot() const {
  Real least = factors_[0][0];
  for (const std::vector<Real>& row : factors_) least = physics::lesser(least, row.back());
  return least;
}

std::optional<std::size_t> Ldl::redundant_row() const {
  for (std::size_t i = 0; i < order_.size(); ++i) {
    if (factors_[i][i].is(0)) return order_[i];
  }
  return std::nullopt;
}

}  // namespace chaosmap::lagrangian
