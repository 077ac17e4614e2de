#include "graphics/torus.h"

#include <cmath>
#include <numbers>

namespace chaosmap {

/// Each sRGB channel is a wave in each angle, which the logistic function bends into the gamut, so
/// nothing is ever clipped. The waves come from a search for colours that lie far apart in Oklab
/// and are neither grey nor olive, and were then adjusted by eye.
Color torus(double across, double up) {
  const double first = std::numbers::pi * (2 * across - 1);
  const double second = std::numbers::pi * (2 * up - 1);
  const auto wave = [](double angle, double cos, double sin) {
    return cos * std::cos(angle) + sin * std::sin(angle);
  };
  const auto logistic = [](double x) { return 1 / (1 + std::exp(-x)); };
  return {logistic(0.45 + wave(first, -2.0, 2.0) + wave(second, -0.3, 1.7)),
          logistic(0.10 + wave(first, -1.9, -0.4) + wave(second, -0.6, -1.8)),
          logistic(0.85 + wave(first, 0.0, -0.6) + wave(second, -1.3, -0.3))};
}

}  // namespace chaosmap
