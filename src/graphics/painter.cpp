#include "graphics/painter.h"

#include <algorithm>
#include <utility>

namespace chaosmap {

Painter::Painter(ColorMap colors, PictureLayout layout)
    : rows_(std::move(colors), layout), image_(layout.pixels) {}

void Painter::add_rows(ConstValues values, std::span<const Status> status,
                       std::span<const std::uint8_t> confirmed) {
  rows_.add_rows(values, status, confirmed, [&](std::span<const Rgb> pixels) {
    std::ranges::copy(pixels, image_.row(rows_done_).data());
    rows_done_ += static_cast<int>(pixels.size() / image_.width());
  });
}

Image Painter::finish() && {
  rows_.check_complete();
  return std::move(image_);
}

}  // namespace chaosmap
