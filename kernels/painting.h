// The steps from values to a PNG's scanlines that a GPU can take as well as the host. Both use the
// arithmetic here, so they give the same pixels.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "integrate/status.h"
#include "numbers/target.h"

namespace chaosmap {

/// Finds a sample's cell in a table of colours. The first cells are one for each status.
///
/// Positive doubles are ordered like their bits, which grow with the logarithm across octaves and
/// linearly inside one. So the bits of a key can index either kind of scale: a logarithmic key is
/// the value itself, in the scale's unit, and a linear key is moved into the octave from 1 to 2.
struct ColorCells {
  static constexpr std::uint32_t first_of_values =
      static_cast<std::uint32_t>(Status::forbidden) + 1;

  double origin = 0, unit = 1, unit_below = 1, gain = 1, offset = 0;
  double first_key = 1, last_key = 2;
  std::uint64_t dropped_bits = 0;  ///< The low bits of a key that do not count.

  /// A value outside the scale takes the nearer end's cell, and NaN takes that of a failure.
  CHAOSMAP_INLINE std::uint32_t operator()(double value, Status status) const {
    // Each choice is a plain selection, so that a loop over samples needs no branch.
    double key = (value - origin) / (value < origin ? unit_below : unit) * gain + offset;
    key = key > first_key ? key : first_key;
    key = key < last_key ? key : last_key;
    const auto of_key = static_cast<std::uint32_t>(
        (std::bit_cast<std::uint64_t>(key) - std::bit_cast<std::uint64_t>(first_key)) >>
        dropped_bits);
    const std::uint32_t of_value =
        value == value ? first_of_values + of_key : static_cast<std::uint32_t>(Status::failed);
    return status == Status::value ? of_value : static_cast<std::uint32_t>(status);
  }
};

/// sRGB to 16 bits of linear light and back. That is fine enough for every channel to return as it
/// went, and leaves 48 bits for a pixel's area, which is at most the number of samples.
struct LightTables {
  static constexpr int full = 0xffff;

  std::array<std::uint16_t, 256> light;
  std::array<std::uint8_t, full + 1> channel;
};

/// The PNG filters that store each byte less the one a pixel to its left, or the one above it.
enum class PngFilter : std::uint8_t { sub = 1, up = 2 };

/// A PNG's rows, cut into strips that are filtered and compressed independently. The cuts depend on
/// the size alone, so a file's bytes do not depend on who made which strip. They are symmetric
/// about the middle, so the mirror image of a strip is a strip.
class PngStrips {
 public:
  PngStrips(int width, int height)
      : width_(width),
        height_(height),
        rows_(std::max(static_cast<int>(usual_bytes / scanline_bytes()), fewest_rows)) {}

  CHAOSMAP_INLINE int width() const { return width_; }
  CHAOSMAP_INLINE int height() const { return height_; }
  int most_rows() const { return rows_; }

  /// A scanline is the filter's number, and then the filtered row.
  CHAOSMAP_INLINE std::size_t scanline_bytes() const {
    return 1 + 3 * static_cast<std::size_t>(width_);
  }

  /// The row after the last of the strip that holds `row`.
  CHAOSMAP_INLINE int end_of(int row) const {
    const int half = height_ / 2;
    if (row >= height_ - half) return height_ - (height_ - 1 - row) / rows_ * rows_;
    if (row == half) return row + 1;
    const int end = (row / rows_ + 1) * rows_;
    return end < half ? end : half;
  }

  /// Up makes the smaller files, but a strip's first row may not refer to the one above it. To try
  /// all five filters on every row would take longer than all the rest.
  CHAOSMAP_INLINE PngFilter filter_of(int row) const {
    return row == 0 || end_of(row - 1) == row ? PngFilter::sub : PngFilter::up;
  }

 private:
  /// Large against deflate's window of 32 KiB, which each strip starts without.
  static constexpr std::size_t usual_bytes = std::size_t{1} << 18;
  static constexpr int fewest_rows = 4;

  int width_, height_, rows_;
};

/// Whole rows of a picture, for a back end to make from a batch of whole rows of samples.
struct Painting {
  ColorCells cells;
  std::span<const std::uint32_t> colors;  ///< 0xrrggbb for every cell.
  const LightTables& tables;
  int samples;  ///< Along each side of a pixel.
  PngStrips picture;
  int top;        ///< The first of these rows. For scanlines they must be whole strips.
  bool filtered;  ///< Whether the rows are to be a PNG's scanlines, or else three bytes a pixel.
  std::span<char> rows;
  /// Unless it is empty, it takes the rows that are these turned about the picture's centre.
  std::span<char> mirrored_rows;
};

}  // namespace chaosmap
