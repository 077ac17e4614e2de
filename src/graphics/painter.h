#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graphics/image.h"
#include "graphics/row_painter.h"

namespace chaosmap {

/// Colours a map into an image in memory as its rows arrive. A pixel is the average, in linear
/// light, of the colours of its samples.
class Painter {
 public:
  Painter(ColorMap colors, PictureLayout layout);

  /// Takes the next rows of samples, top first. They need not end on a pixel's edge. Unless
  /// `confirmed` is empty, the samples for which it holds 0 are dimmed. Runs on OpenMP's threads.
  void add_rows(ConstValues values, std::span<const Status> status,
                std::span<const std::uint8_t> confirmed = {});

  // Once every row has come:

  /// The picture in the layout's format.
  Pixels pixels() const;

  /// The picture in 8 bits, over black.
  Image finish() &&;

 private:
  RowPainter rows_;
  PictureLayout layout_;
  Image image_;
  std::vector<std::byte> other_;  ///< It has the pixels instead, unless they are `Rgb`.
  std::size_t bytes_done_ = 0;
};

}  // namespace chaosmap
