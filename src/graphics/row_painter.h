#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graphics/color_map.h"
#include "graphics/pixels.h"
#include "graphics/resampler.h"
#include "graphics/shader.h"

namespace chaosmap {

struct PictureLayout {
  Size samples;      ///< The map's values.
  Size pixels;       ///< The picture, inside any margins.
  int channels = 1;  ///< How many values each sample has, side by side.
  PixelFormat format;
  bool dither = false;
};

/// Whether the table of colours gives the pixels. That is far quicker, and a GPU can do it.
bool is_painted_by_table(const ColorMap& colors, const PictureLayout& layout);

/// Turns rows of a map's values into rows of pixels, and keeps neither. Samples are coloured before
/// they are averaged: the mean of two times is no time at which anything happened.
class RowPainter {
 public:
  /// Throws std::invalid_argument for a side that is not positive.
  RowPainter(ColorMap colors, PictureLayout layout);

  /// Takes the next rows of samples, top first, and gives `take` the rows of pixels that they
  /// complete. Unless `confirmed` is empty, the samples for which it holds 0 are dimmed. Runs on
  /// OpenMP's threads.
  void add_rows(ConstValues values, std::span<const Status> status,
                std::span<const std::uint8_t> confirmed, const PixelSink& take);

  /// Throws std::logic_error unless every row has come.
  void check_complete() const;

 private:
  /// The way for all that the table of colours cannot paint.
  struct Shaded {
    Shader shader;
    Resampler<Light> resampler;
    Quantizer quantize;
  };

  ColorMap colors_;
  int width_, channels_;
  std::int64_t rows_left_;
  Resampler<Rgb> resampler_;
  std::optional<Shaded> shaded_;
  std::vector<Rgb> strip_;
};

}  // namespace chaosmap
