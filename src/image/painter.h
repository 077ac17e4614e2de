#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "image/color_map.h"
#include "image/image.h"

namespace chaosmap {

/// Colours a map as its rows arrive, so that the values are never all in memory. A pixel is the
/// average, in linear light, of samples x samples colours.
class Painter {
 public:
  static constexpr int max_samples = 256;

  /// `width` and `height` count pixels.
  Painter(ColorMap colors, int width, int height, int samples);

  /// Takes the next rows of samples, top first, each width * samples long. They need not end on a
  /// pixel's edge. Unless `confirmed` is empty, the samples for which it holds 0 are dimmed. Runs
  /// on OpenMP's threads.
  void add_rows(std::span<const double> values, std::span<const Status> status,
                std::span<const std::uint8_t> confirmed = {});

  /// The picture, once every row has come.
  Image finish() &&;

 private:
  /// Red, green and blue in fixed point, whose sums are exact however the work is divided.
  using Light = std::array<std::uint32_t, 3>;

  struct Columns {
    std::int64_t begin, end;
  };

  /// One row of samples.
  struct Samples {
    const double* values;
    const Status* status;
    const std::uint8_t* confirmed;  ///< Null if none is in doubt.
  };

  std::int64_t rows_left() const;
  Rgb color_of(Samples samples, std::int64_t i) const;
  void add_row(std::int64_t row, Samples samples, Columns columns);
  void gather_light(Samples samples, Columns columns);
  void develop(std::span<Rgb> pixels, Columns columns);

  ColorMap colors_;
  Image image_;
  int samples_;
  std::int64_t rows_done_ = 0;
  std::vector<Light> light_;  ///< What each pixel of the unfinished row has gathered so far.
};

}  // namespace chaosmap
