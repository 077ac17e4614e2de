// Three ways to name a colour: sRGB for files, linear light for averaging, Oklab for gradients.
#pragma once

#include <cstdint>

namespace chaosmap {

/// An sRGB colour, laid out as picture files hold it.
struct Rgb {
  std::uint8_t r = 0, g = 0, b = 0;

  bool operator==(const Rgb&) const = default;
};
static_assert(sizeof(Rgb) == 3);

/// The colour that CSS writes as #rrggbb.
constexpr Rgb rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex)};
}

/// The light, from 0 to 1, that an sRGB channel stands for.
double to_light(std::uint8_t channel);

/// The nearest sRGB channel. Light outside 0 to 1 is clipped.
std::uint8_t to_channel(double light);

/// Björn Ottosson's perceptual colour space: equal distances look about equally large.
struct Oklab {
  double lightness, a, b;
};

Oklab to_oklab(Rgb color);
Rgb to_rgb(const Oklab& color);

Oklab oklch(double lightness, double chroma, double hue_in_degrees);

}  // namespace chaosmap
