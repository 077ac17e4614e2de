#pragma once

#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace chaosmap {

/// An infinitesimal displacement of the coordinates, and then of their rates.
using TangentVector = std::vector<double>;

/// Makes `tangent` a unit vector at right angles to the orthonormal `others`. Returns how long it
/// was once their part was gone.
inline double orthonormalize(TangentVector& tangent, std::span<const TangentVector> others) {
  const auto dot = [&](const TangentVector& other) {
    return std::inner_product(tangent.begin(), tangent.end(), other.begin(), 0.0);
  };
  for (const TangentVector& other : others) {
    const double shared = dot(other);
    for (std::size_t i = 0; i < tangent.size(); ++i) tangent[i] -= shared * other[i];
  }
  const double length = std::sqrt(dot(tangent));
  for (double& part : tangent) part /= length;
  return length;
}

}  // namespace chaosmap
