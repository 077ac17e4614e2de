#pragma once

namespace chaosmap {

enum class Model {
  point,  ///< Bobs on massless arms.
  rods,   ///< Uniform bars.
};

/// Masses, lengths and gravity, in SI units.
struct Parameters {
  double m1 = 1, m2 = 1, l1 = 1, l2 = 1, g = 9.81;
};

/// All that the motion depends on. With w1 and w2 the arms' absolute rates,
///
///     T = A w1²/2 + B w1 w2 cos(phi) + C w2²/2        V = -G1 cos(theta) - G2 cos(theta2)
struct Mechanics {
  double A, B, C, G1, G2;
};

constexpr Mechanics mechanics_of(Model model, const Parameters& parameters) {
  const auto [m1, m2, l1, l2, g] = parameters;
  // Where an arm's mass is centred, and its moment of inertia about its joint, for m = l = 1.
  const double center = model == Model::rods ? 1.0 / 2 : 1;
  const double inertia = model == Model::rods ? 1.0 / 3 : 1;
  return {.A = (inertia * m1 + m2) * l1 * l1,
          .B = center * m2 * l1 * l2,
          .C = inertia * m2 * l2 * l2,
          .G1 = (center * m1 + m2) * g * l1,
          .G2 = center * m2 * g * l2};
}

}  // namespace chaosmap
