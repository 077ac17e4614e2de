#include "plan/critical_point.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>

namespace chaosmap {
namespace {

/// {a, b, c, d, e}, for a quadratic whose gradient is (a x + b y + d, b x + c y + e).
using Quadratic = std::array<double, 5>;
using NormalMatrix = std::array<Quadratic, 5>;

/// A slope fits if the sine of its angle with the quadratic's gradient is below this.
constexpr double fitting_sine = 0.1;

/// Its product with a quadratic is the cross product of the slope and that quadratic's gradient.
Quadratic cross_terms(const Slope& slope) {
  const auto [x, y] = slope.at;
  const auto [u, v] = slope.direction;
  return {-v * x, u * x - v * y, u * y, -v, u};
}

double dot(const Quadratic& p, const Quadratic& q) {
  return std::inner_product(p.begin(), p.end(), q.begin(), 0.0);
}

double squared_sine(const Quadratic& quadratic, const Slope& slope) {
  const auto [a, b, c, d, e] = quadratic;
  const double along_x = a * slope.at.x + b * slope.at.y + d;
  const double along_y = b * slope.at.x + c * slope.at.y + e;
  const double cross = dot(quadratic, cross_terms(slope));
  return cross * cross / (along_x * along_x + along_y * along_y + 1e-30);
}

/// By inverse iteration. The small shift makes the matrix definite, so it needs no pivoting.
Quadratic least_eigenvector(NormalMatrix m) {
  constexpr std::size_t n = 5;
  for (std::size_t i = 0; i < n; ++i) m[i][i] += 1e-10;
  for (std::size_t k = 0; k < n; ++k) {
    for (std::size_t i = k + 1; i < n; ++i) {
      m[i][k] /= m[k][k];
      for (std::size_t j = k + 1; j < n; ++j) m[i][j] -= m[i][k] * m[k][j];
    }
  }
  Quadratic v{1, 0.7, 0.4, 0.2, 0.1};
  for (int round = 0; round < 8; ++round) {
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < i; ++j) v[i] -= m[i][j] * v[j];
    }
    for (std::size_t i = n; i-- > 0;) {
      for (std::size_t j = i + 1; j < n; ++j) v[i] -= m[i][j] * v[j];
      v[i] /= m[i][i];
    }
    const double length = std::sqrt(dot(v, v));
    for (double& part : v) part /= length;
  }
  return v;
}

/// Reweighted least squares, since along a ridge of the map its gradient points elsewhere.
Quadratic fitted_quadratic(std::span<const Slope> slopes) {
  Quadratic quadratic{};
  for (int round = 0; round < 4; ++round) {
    NormalMatrix normal{};
    for (const Slope& slope : slopes) {
      const double weight =
          1 / (1 + squared_sine(quadratic, slope) / (fitting_sine * fitting_sine));
      const Quadratic terms = cross_terms(slope);
      for (std::size_t i = 0; i < terms.size(); ++i) {
        for (std::size_t j = 0; j < terms.size(); ++j) normal[i][j] += weight * terms[i] * terms[j];
      }
    }
    quadratic = least_eigenvector(normal);
  }
  return quadratic;
}

}  // namespace

std::optional<CriticalPoint> critical_point_of(std::span<const Slope> slopes) {
  const auto is_known = [](const Slope& slope) { return slope.direction != Point{0, 0}; };
  const auto known = std::ranges::count_if(slopes, is_known);
  if (known < 15) return std::nullopt;  // Four would fit any quadratic.

  const Quadratic quadratic = fitted_quadratic(slopes);
  const auto fitting = std::ranges::count_if(slopes, [&](const Slope& slope) {
    return is_known(slope) && squared_sine(quadratic, slope) < fitting_sine * fitting_sine;
  });
  const auto [a, b, c, d, e] = quadratic;
  const double determinant = a * c - b * b;
  // This quotient is about the ratio of the two curvatures, which is the square of the contours'.
  const bool is_round = std::abs(determinant) > 0.03 * (a * a + 2 * b * b + c * c);
  if (4 * fitting < 3 * known || !is_round) return std::nullopt;
  return CriticalPoint{{(b * e - c * d) / determinant, (b * d - a * e) / determinant},
                       determinant < 0};
}

double alignment_of(std::vector<Slope> slopes) {
  std::ranges::sort(slopes, {},
                    [](const Slope& s) { return std::array{-s.steepness, s.at.x, s.at.y}; });
  slopes.resize((slopes.size() + 1) / 2);
  if (slopes.empty() || slopes.back().steepness == 0) return 1;
  Point sum{0, 0};
  for (const Slope& slope : slopes) {
    // Doubling the angle makes opposite slopes count as parallel.
    const auto [u, v] = slope.direction;
    sum = {sum.x + u * u - v * v, sum.y + 2 * u * v};
  }
  return std::sqrt(sum.x * sum.x + sum.y * sum.y) / static_cast<double>(slopes.size());
}

}  // namespace chaosmap
