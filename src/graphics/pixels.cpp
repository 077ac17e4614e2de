#include "graphics/pixels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/parallel.h"

namespace chaosmap {
namespace {

/// The sRGB curve without a power for each channel. A positive float's high bits choose one of 256
/// chords in each octave, and its low bits say how far along that it is. The error is under 1e-6,
/// a fifteenth of a 16-bit level.
class SrgbCurve {
 public:
  SrgbCurve() {
    for (std::uint32_t i = 0; i < knots_.size(); ++i) {
      const double light = std::bit_cast<float>(first_bits + (i << low_bits));
      knots_[i] = static_cast<float>(1.055 * std::pow(light, 1 / 2.4) - 0.055);
    }
  }

  /// Light outside 0 to 1 is clipped.
  float operator()(float light) const {
    if (!(light > 0.0031308F)) return light > 0 ? 12.92F * light : 0;
    const std::uint32_t place = std::bit_cast<std::uint32_t>(std::min(light, 1.0F)) - first_bits;
    const float* const knot = &knots_[place >> low_bits];
    const float along = static_cast<float>(place % (1U << low_bits)) / (1U << low_bits);
    return knot[0] + along * (knot[1] - knot[0]);
  }

 private:
  static constexpr std::uint32_t first_bits = std::bit_cast<std::uint32_t>(0x1p-9F);
  static constexpr std::uint32_t low_bits = 15;

  std::array<float, 9 * 256 + 2> knots_{};
};

/// What to add to a channel before it is rounded down: Martin Roberts's R2 sequence, which covers 0
/// to 1 evenly in any small patch, so its noise is finer than that of random numbers. It keeps
/// 1/512 from both ends, which is more than the error of a colour that is on a level.
float dither_offset(std::size_t x, std::size_t y) {
  const auto phase = static_cast<std::uint32_t>(x * 0xc13fa9a9 + y * 0x91e10da5);
  return (static_cast<float>(phase >> 24) + 0.5F) / 256;
}

}  // namespace

Quantizer::Quantizer(int width, PixelFormat format, bool dither)
    : width_(width), format_(format), dither_(dither && format.bits == 8) {}

Pixels Quantizer::operator()(std::span<const Light> rows) {
  strip_.resize(rows.size() * format_.bytes());
  parallel_for_runs(rows.size(), [&](std::size_t first, std::size_t count) {
    const std::span run = rows.subspan(first, count);
    format_.bits == 8 ? quantize<std::uint8_t>(run, first) : quantize<std::uint16_t>(run, first);
  });
  top_ += rows.size() / width_;
  return strip_;
}

template <class Channel>
void Quantizer::quantize(std::span<const Light> run, std::size_t first) {
  static const SrgbCurve encoded;
  constexpr float full = std::numeric_limits<Channel>::max();
  std::byte* next = &strip_[first * format_.bytes()];
  std::size_t x = first % width_;
  std::size_t y = top_ + first / width_;
  for (const Light& light : run) {
    const float offset = dither_ ? dither_offset(x, y) : 0.5F;
    const auto put = [&](float part) {
      const auto channel = static_cast<Channel>(full * part + offset);
      std::memcpy(next, &channel, sizeof(channel));
      next += sizeof(channel);
    };
    const float gain = format_.alpha && light.alpha > 0 ? 1 / light.alpha : 1;
    put(encoded(gain * light.r));
    put(encoded(gain * light.g));
    put(encoded(gain * light.b));
    if (format_.alpha) put(std::clamp(light.alpha, 0.0F, 1.0F));
    if (++x == width_) {
      x = 0;
      ++y;
    }
  }
}

std::vector<Light> lights_of(Pixels pixels, PixelFormat format) {
  constexpr int full = 0xffff;
  static const std::vector<float> light_at = [] {
    std::vector<float> table(full + 1);
    for (int level = 0; level <= full; ++level) {
      table[level] = light_of({static_cast<double>(level) / full, 0, 0}).r;
    }
    return table;
  }();

  std::vector<Light> lights(pixels.size() / format.bytes());
  const std::byte* next = pixels.data();
  const auto level = [&] {
    const std::array both{next[0],
                          next[format.bits / 8 - 1]};  // 257 times a byte is that byte twice.
    next += format.bits / 8;
    return std::bit_cast<std::uint16_t>(both);
  };
  for (Light& light : lights) {
    const std::array parts{light_at[level()], light_at[level()], light_at[level()]};
    const float alpha = format.alpha ? static_cast<float>(level()) / full : 1;
    light = {alpha * parts[0], alpha * parts[1], alpha * parts[2], alpha};
  }
  return lights;
}

std::vector<std::byte> widened(std::span<const Rgb> colors, PixelFormat format) {
  if (format.is_rgb()) return {as_bytes(colors).begin(), as_bytes(colors).end()};
  std::vector<std::byte> pixels(colors.size() * format.bytes(), std::byte{0xff});
  const int each = format.bits / 8;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    std::byte* next = &pixels[i * format.bytes()];
    for (const std::uint8_t channel : {colors[i].r, colors[i].g, colors[i].b}) {
      next = std::fill_n(next, each, std::byte{channel});
    }
  }
  return pixels;
}

}  // namespace chaosmap
