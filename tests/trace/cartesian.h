// A second solver for two bobs, which shares nothing with the kernels: no angles and no Lagrangian,
// only Newton's law in Cartesian coordinates with a multiplier for each length.
#pragma once

#include <array>
#include <cmath>
#include <complex>

namespace chaosmap::test {

using Vector = std::complex<double>;

inline double dot(Vector a, Vector b) { return a.real() * b.real() + a.imag() * b.imag(); }

struct CartesianBobs {
  using State = std::array<Vector, 4>;  ///< Both positions, then both velocities.

  double m1, m2, l1, l2, g;
  Vector drive;
  double frequency;

  Vector pivot(double t) const { return drive * std::cos(frequency * t); }
  Vector pivot_velocity(double t) const { return -frequency * drive * std::sin(frequency * t); }

  State start(double t, double theta, double theta2, double w1, double w2) const {
    const Vector i(0, 1);
    const Vector upper = -i * std::polar(l1, theta);
    const Vector lower = -i * std::polar(l2, theta2);
    const Vector elbow_velocity = pivot_velocity(t) + i * w1 * upper;
    return {pivot(t) + upper, pivot(t) + upper + lower, elbow_velocity,
            elbow_velocity + i * w2 * lower};
  }

  /// Each arm d pulls with the force -lambda d. Differentiating |d|² = l² twice gives
  /// d·d'' = -|d'|², and the two of those are linear in the two multipliers.
  std::array<double, 2> multipliers(double t, const State& state) const {
    const auto& [r1, r2, v1, v2] = state;
    const Vector d1 = r1 - pivot(t);
    const Vector d2 = r2 - r1;
    const Vector free_fall = Vector(0, -g) + frequency * frequency * pivot(t);
    const double a = norm(d1) / m1;
    const double b = -dot(d1, d2) / m1;
    const double c = norm(d2) * (1 / m1 + 1 / m2);
    const double first = norm(v1 - pivot_velocity(t)) + dot(d1, free_fall);
    const double second = norm(v2 - v1);
    return {(c * first - b * second) / (a * c - b * b), (a * second - b * first) / (a * c - b * b)};
  }

  State rate(double t, const State& state) const {
    const auto& [r1, r2, v1, v2] = state;
    const auto [lambda1, lambda2] = multipliers(t, state);
    const Vector gravity(0, -g);
    return {v1, v2, gravity + (lambda2 * (r2 - r1) - lambda1 * (r1 - pivot(t))) / m1,
            gravity - lambda2 * (r2 - r1) / m2};
  }

  /// By Kutta's 3/8 rule, which the kernels do not use either.
  State advance(State y, double from, double to, int steps) const {
    const auto plus = [](State a, double weight, const State& b) {
      for (std::size_t i = 0; i < a.size(); ++i) a[i] += weight * b[i];
      return a;
    };
    const double h = (to - from) / steps;
    for (int i = 0; i < steps; ++i) {
      const double t = from + i * h;
      const State k1 = rate(t, y);
      const State k2 = rate(t + h / 3, plus(y, h / 3, k1));
      const State k3 = rate(t + 2 * h / 3, plus(plus(y, -h / 3, k1), h, k2));
      const State k4 = rate(t + h, plus(plus(plus(y, h, k1), -h, k2), h, k3));
      y = plus(y, h / 8, plus(plus(k1, 1, k4), 3, plus(k2, 1, k3)));
    }
    return y;
  }
};

}  // namespace chaosmap::test
