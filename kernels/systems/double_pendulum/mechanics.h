#pragma once

#include "numbers/target.h"

namespace chaosmap {

enum class Model {
  point,     ///< Bobs on massless arms.
  rods,      ///< Uniform bars.
  tutorial,  ///< `point`, with the elbow's rate where the lower arm's belongs. Not a real pendulum.
};

/// Masses, lengths and gravity, in SI units.
template <class Number>
struct BasicParameters {
  Number m1{1}, m2{1}, l1{1}, l2{1}, g{9.81};
};

/// All that the motion depends on under gravity alone. With w1 and w2 the arms' absolute rates,
///
///     T = A w1²/2 + B w1 w2 cos(phi) + C w2²/2        V = -G1 cos(theta) - G2 cos(theta2)
template <class Number>
struct BasicCoefficients {
  Number A, B, C, G1, G2;
};

using Parameters = BasicParameters<double>;
using Coefficients = BasicCoefficients<double>;

/// Where an arm's mass is centred, and its moment of inertia about its joint, for m = l = 1: these
/// are 1 over the two numbers.
struct ArmShape {
  double center, inertia;
};

CHAOSMAP_INLINE constexpr ArmShape shape_of(Model model) {
  return model == Model::rods ? ArmShape{2, 3} : ArmShape{1, 1};
}

template <class Number = double>
constexpr BasicCoefficients<Number> coefficients_of(Model model,
                                                    const BasicParameters<Number>& parameters) {
  const auto [m1, m2, l1, l2, g] = parameters;
  const Number center = Number(1) / Number(shape_of(model).center);
  const Number inertia = Number(1) / Number(shape_of(model).inertia);
  return {.A = (inertia * m1 + m2) * l1 * l1,
          .B = center * m2 * l1 * l2,
          .C = inertia * m2 * l2 * l2,
          .G1 = (center * m1 + m2) * g * l1,
          .G2 = center * m2 * g * l2};
}

}  // namespace chaosmap
