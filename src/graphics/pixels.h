// The pixels of a picture's file, and the ways between them and light.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "graphics/rows.h"

namespace chaosmap {

/// A pixel is red, green and blue in sRGB, and perhaps an alpha by which those have not been
/// multiplied. A channel of 16 bits is in the host's byte order.
struct PixelFormat {
  int bits = 8;  ///< Or 16.
  bool alpha = false;

  int channels() const { return alpha ? 4 : 3; }
  std::size_t bytes() const { return channels() * bits / 8; }

  /// Whether a pixel is an `Rgb`.
  bool is_rgb() const { return bits == 8 && !alpha; }
};

/// Whole rows, in a format that both sides know.
using Pixels = std::span<const std::byte>;
using PixelSink = RowSinkOf<std::byte>;

/// Copies row `y` of a picture into `row`.
using PixelSource = std::function<void(int y, std::span<std::byte> row)>;

/// For pixels whose format `is_rgb`.
inline std::span<const Rgb> as_rgb(Pixels pixels) {
  return {reinterpret_cast<const Rgb*>(pixels.data()), pixels.size() / sizeof(Rgb)};
}

/// Rounds a picture's light to pixels as its rows arrive. A format with no alpha shows the light
/// over black.
class Quantizer {
 public:
  /// With `dither`, a channel of 8 bits goes to either of its two nearest levels, so that an area
  /// keeps its mean. Only the pixel's place decides which, and a colour on a level stays there.
  Quantizer(int width, PixelFormat format, bool dither);

  /// Takes the next rows. The result is valid until the next call. Runs on OpenMP's threads.
  Pixels operator()(std::span<const Light> rows);

 private:
  template <class Channel>
  void quantize(std::span<const Light> run, std::size_t first);

  std::size_t width_;
  PixelFormat format_;
  bool dither_;
  std::size_t top_ = 0;  ///< The row with which the strip begins.
  std::vector<std::byte> strip_;
};

/// The light that the pixels stand for.
std::vector<Light> lights_of(Pixels pixels, PixelFormat format);

/// The same colours, opaque, in another format.
std::vector<std::byte> widened(std::span<const Rgb> colors, PixelFormat format);

}  // namespace chaosmap
