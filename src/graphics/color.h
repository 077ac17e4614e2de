// The ways to name a colour: sRGB for files, linear light for averaging, Oklab for gradients.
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

/// An sRGB colour that has not been rounded, and how opaque it is. Each part is from 0 to 1.
struct Color {
  double r = 0, g = 0, b = 0, alpha = 1;

  constexpr Color() = default;
  constexpr Color(double red, double green, double blue, double opacity = 1)
      : r(red), g(green), b(blue), alpha(opacity) {}
  // NOLINTNEXTLINE(misc-explicit-constructor): it loses nothing.
  constexpr Color(Rgb color) : Color(color.r / 255.0, color.g / 255.0, color.b / 255.0) {}

  friend bool operator==(const Color&, const Color&) = default;
};

/// The nearest, whatever its opacity.
Rgb to_rgb(const Color& color);

/// Linear light that has been multiplied by its opacity, so that colours mix by adding.
struct Light {
  float r = 0, g = 0, b = 0, alpha = 0;

  bool operator==(const Light&) const = default;
};

/// The light so far, from 0 to 1, between two others.
inline Light mixed(const Light& from, const Light& to, float share) {
  const auto mix = [=](float a, float b) { return a + share * (b - a); };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.alpha, to.alpha)};
}

Light light_of(const Color& color);

/// Light outside 0 to 1 is clipped.
Color to_color(const Light& light);

/// The light, from 0 to 1, that an sRGB channel stands for.
double to_light(std::uint8_t channel);

/// The nearest sRGB channel. Light outside 0 to 1 is clipped.
std::uint8_t to_channel(double light);

/// Björn Ottosson's perceptual colour space: equal distances look about equally large.
struct Oklab {
  double lightness, a, b;
};

Oklab to_oklab(const Color& color);
Color to_color(const Oklab& color);
inline Rgb to_rgb(const Oklab& color) { return to_rgb(to_color(color)); }

Oklab oklch(double lightness, double chroma, double hue_in_degrees);

}  // namespace chaosmap
