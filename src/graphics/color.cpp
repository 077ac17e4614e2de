#include "graphics/color.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace chaosmap {
namespace {

double cube(double x) { return x * x * x; }

double decoded(double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); }

double encoded(double light) {
  const double c = light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
  return std::clamp(c, 0.0, 1.0);
}

std::uint8_t nearest_byte(double c) { return static_cast<std::uint8_t>(std::lround(255 * c)); }

}  // namespace

Rgb to_rgb(const Color& color) {
  return {nearest_byte(color.r), nearest_byte(color.g), nearest_byte(color.b)};
}

Light light_of(const Color& color) {
  const auto part = [&](double c) { return static_cast<float>(color.alpha * decoded(c)); };
  return {part(color.r), part(color.g), part(color.b), static_cast<float>(color.alpha)};
}

Color to_color(const Light& light) {
  if (light.alpha <= 0) return {0, 0, 0, 0};
  const auto part = [&](double c) { return encoded(c / light.alpha); };
  return {part(light.r), part(light.g), part(light.b), std::min(light.alpha, 1.0F)};
}

double to_light(std::uint8_t channel) { return decoded(channel / 255.0); }

std::uint8_t to_channel(double light) { return nearest_byte(encoded(light)); }

// The matrices are those of Oklab's definition. l, m and s are the responses of the eye's cones.

Oklab to_oklab(const Color& color) {
  const double r = decoded(color.r);
  const double g = decoded(color.g);
  const double b = decoded(color.b);
  const double l = std::cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  const double m = std::cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  const double s = std::cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  return {.lightness = 0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
          .a = 1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
          .b = 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

Color to_color(const Oklab& color) {
  const double l = cube(color.lightness + 0.3963377774 * color.a + 0.2158037573 * color.b);
  const double m = cube(color.lightness - 0.1055613458 * color.a - 0.0638541728 * color.b);
  const double s = cube(color.lightness - 0.0894841775 * color.a - 1.2914855480 * color.b);
  return {encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

Oklab oklch(double lightness, double chroma, double hue_in_degrees) {
  const double hue = hue_in_degrees * std::numbers::pi / 180;
  return {lightness, chroma * std::cos(hue), chroma * std::sin(hue)};
}

}  // namespace chaosmap
