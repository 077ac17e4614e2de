#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "base/geometry.h"
#include "graphics/rows.h"
#include "painting.h"

namespace chaosmap {

const LightTables& light_tables();

/// Resizes a picture as its rows arrive. A pixel is the average, in linear light, of the samples
/// under it, each weighted by the area that the two share. Each sum is taken in one order, however
/// the work is divided. A `Pixel` is `Rgb` or `Light`.
template <class Pixel>
class Resampler {
 public:
  /// Stretches or shrinks each side on its own.
  static Resampler fitting(Size samples, Size pixels);

  /// Two by two samples to a pixel. An odd side ends in a pixel that covers only one.
  static Resampler halving(Size samples);

  Size pixels() const { return {across_.pixels, down_.pixels}; }

  /// Takes the next rows of samples, and gives `take` the rows of pixels that they complete. Runs
  /// on OpenMP's threads.
  void add_rows(std::span<const Pixel> samples, const RowSinkOf<Pixel>& take);

 private:
  /// A side of the picture, measured in a unit that makes both samples and pixels whole.
  struct Side {
    int samples, pixels;
    std::int64_t sample_length, pixel_length;

    static Side fitting(int samples, int pixels);
    std::int64_t start_of(std::int64_t pixel) const;
    std::int64_t length_of(std::int64_t pixel) const;
    std::int64_t pixels_before(std::int64_t position) const;
    void for_each_overlap(std::int64_t from, std::int64_t to, const auto& visit) const;
  };

  struct Columns {
    std::int64_t begin, end;
  };

  /// Light times an area. That of `Rgb` is in fixed point, as on a GPU.
  using Sum = std::conditional_t<std::is_same_v<Pixel, Rgb>, std::array<std::uint64_t, 3>,
                                 std::array<double, 4>>;

  Resampler(Side across, Side down);

  void gather(const Pixel* samples, std::int64_t height, Columns columns);
  void take_means(Pixel* pixels, std::int64_t height, Columns columns);

  Side across_, down_;
  std::int64_t rows_taken_ = 0;
  std::vector<Sum> light_;  ///< What each pixel of the unfinished row has gathered so far.
  std::vector<Pixel> strip_;
};

}  // namespace chaosmap
