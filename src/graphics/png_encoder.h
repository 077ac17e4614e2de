#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/deflate.h"
#include "base/geometry.h"
#include "graphics/encoder.h"
#include "graphics/image.h"
#include "painting.h"

namespace chaosmap {

// These two make whole strips of a PNG, from row `top` on, on OpenMP's threads. Any thread or
// machine may make any of a picture's strips, in any order.

/// If `reversed`, the pixels are taken from the last to the first.
std::vector<std::string> png_strips(const PngStrips& picture, int top, std::span<const Rgb> pixels,
                                    bool reversed = false);
std::vector<std::string> png_strips(const PngStrips& picture, int top, std::string_view scanlines);

/// An sRGB PNG of any size, which ends with its last row. Unless the recipe is empty, it comes
/// before the pixels. It is given either rows or finished strips, and both make the same bytes.
class PngEncoder final : public Encoder {
 public:
  PngEncoder(ByteSink write, const PictureHeader& header);

  void add_rows(Pixels rows) override;

  /// Takes the next of those that `png_strips` made, and returns how many rows it has.
  int add_strip(std::string_view strip);

 private:
  int rows_in_next_batch() const;

  ByteSink write_;
  PngStrips picture_;
  PixelFormat format_;
  std::size_t row_bytes_;
  int rows_written_ = 0;
  std::uint32_t adler_ = adler32("");  ///< Of those rows.

  /// Its first `waiting_` bytes wait until there are enough strips for all threads.
  std::vector<std::byte> batch_;
  std::size_t waiting_ = 0;
};

/// The bytes of the whole file.
std::string png_of(const Image& image, std::string_view recipe);

}  // namespace chaosmap
