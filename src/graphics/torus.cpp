#include "graphics/torus.h"

#include <cmath>
#include <numbers>

namespace chaosmap {

/// Lightness rises as either angle leaves zero, and the two sines point to a hue.
Color torus(double across, double up) {
  const double first = std::numbers::pi * (2 * across - 1);
  const double second = std::numbers::pi * (2 * up - 1);
  const double lightness = 0.60 - 0.17 * std::cos(first) - 0.17 * std::cos(second);
  const double warm = std::sin(first);
  const double rosy = std::sin(second);
  const double chroma = 0.20 * lightness;
  return to_color(Oklab{lightness, chroma * (0.35 * warm + 0.85 * rosy) + 0.01,
                        chroma * (0.95 * warm - 0.25 * rosy) + 0.12 * (lightness - 0.62)});
}

}  // namespace chaosmap
