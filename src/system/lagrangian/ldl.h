#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "system/lagrangian/functions.h"

namespace chaosmap::lagrangian {

/// A symmetric matrix as L D Lᵀ, recorded. Entries that are the constant 0 cost nothing.
///
/// It does not pivot. That is safe for a mass matrix, and for one that is bordered by the gradients
/// of constraints, so long as those rows come last.
class Ldl {
 public:
  /// Row i of the `lower` triangle has i + 1 entries. The first `masses` rows may be reordered.
  Ldl(const std::vector<std::vector<Number>>& lower, std::size_t masses);

  /// The tangent takes a second solve with the same factors, which is less than differentiating
  /// those.
  std::vector<Number> solve(const std::vector<Number>& right_side) const;

  /// The least entry of D, which is above zero for a positive definite matrix.
  Real least_pivot() const;
  /// A row that depends on the others, whatever the state.
  std::optional<std::size_t> redundant_row() const;

 private:
  std::vector<Real> solve_values(const std::vector<Real>& right_side) const;

  std::vector<std::vector<Number>> lower_;
  std::vector<std::size_t> order_;
  std::vector<std::vector<Real>> factors_;  ///< L below the diagonal, and D on it.
  std::vector<Real> inverse_pivots_;
};

}  // namespace chaosmap::lagrangian
