

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>

#include "system/double_pendulum/double_pendulum.h"

namespace chaosmap::double_pendulum {
namespace {

/// The largest real part of a quartic's roots, by Weierstrass's iteration. The highest power's
/// coefficient comes first.
double largest_real_part(const std::array<double, 5>& quartic) {
  using Complex = std::complex<double>;
  double radius = 0;  // No root is more than twice as far out.
  for (int k = 1; k < 5; ++k) {
    radius = std::max(radius, std::pow(std::abs(quartic[k] / quartic[0]), 1.0 / k));
  }
  std::array<Complex, 4> roots;
  for (int k = 0; k < 4; ++k) roots[k] = std::polar(radius, 0.4 + 1.5 * k);

  // A guess nears a far smaller root by only a factor each round, and strong friction makes such.
  for (int round = 0; round < 1000; ++round) {
    for (Complex& root : roots) {
      Complex correction = 0;
      for (const double coefficient : quartic) correction = correction * root + coefficient;
      for (const Complex& other : roots) {
        if (other != root) correction /= root - other;
      }
      root -= correction / quartic[0];
    }
  }
  return std::ranges::max(roots, {}, [](const Complex& root) { return root.real(); }).real();
}

/// The cosines of the arms' angles in the end. Only a start in perfect balance does not hang.
std::array<double, 2> cosines_at_rest(const PendulumConfig& config, const Start& start) {
  const auto [upper, lower] =
      physics::pose_of(physics::phase_point_of<physics::F64x2>(config, start)).arms;
  const bool balanced =
      upper.sin.hi == 0 && lower.sin.hi == 0 && upper.rate.hi == 0 && lower.rate.hi == 0;
  return {balanced ? upper.cos.hi : 1, balanced ? lower.cos.hi : 1};
}

}  // namespace

std::optional<double> exponent_at_rest(const PendulumConfig& config, const Start& start) {
  const auto si = physics::si_coefficients_of<double>(start, config.model);
  const double c = si.damping;
  const bool driven = si.drive_frequency != 0 && (si.drive_x != 0 || si.drive_y != 0);
  if (c == 0 || driven) return std::nullopt;
  const auto [A, B, C, G1, G2] = si.lagrangian;
  if (G1 == 0) return 0;  // Without gravity, a displaced arm stays displaced.

  // The exponents are the real parts of the roots of det(M s² + D s + K), with the inertia
  // M = [A b; b C], the friction D = c [2 -1; -1 1] and the stiffness K = diag(k1, k2).
  const auto [cos1, cos2] = cosines_at_rest(config, start);
  const double b = B * cos1 * cos2;
  const double k1 = G1 * cos1;
  const double k2 = G2 * cos2;
  return largest_real_part({A * C - b * b, c * (A + 2 * b + 2 * C), A * k2 + C * k1 + c * c,
                            c * (k1 + 2 * k2), k1 * k2});
}

}  // namespace chaosmap::double_pendulum
