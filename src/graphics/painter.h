#pragma once

#include <cstdint>
#include <span>

#include "graphics/image.h"
#include "graphics/row_painter.h"

namespace chaosmap {

/// Colours a map into an image in memory as its rows arrive. A pixel is the average, in linear
/// light, of the colours of its samples.
class Painter {
 public:
  Painter(ColorMap colors, PictureLayout layout);

  /// Takes the next rows of samples, top first. They need not end on a
  /// pixel's edge. Unless `confirmed` is empty, the samples for which it holds 0 are dimmed. Runs
  /// on OpenMP's threads.
  void add_rows(ConstValues values, std::span<const Status> status,
                std::span<const std::uint8_t> confirmed = {});

  /// The picture, once every row has come.
  Image finish() &&;

 private:
  RowPainter rows_;
  Image image_;
  int rows_done_ = 0;
};

}  // namespace chaosmap
