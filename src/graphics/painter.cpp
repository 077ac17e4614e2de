#include "graphics/painter.h"

#include <algorithm>
#include <utility>

namespace chaosmap {

Painter::Painter(ColorMap colors, PictureLayout layout)
    : rows_(std::move(colors), layout),
      layout_(layout),
      image_(layout.pixels),
      other_(layout.format.is_rgb() ? 0 : image_.pixels().size() * layout.format.bytes()) {}

void Painter::add_rows(ConstValues values, std::span<const Status> status,
                       std::span<const std::uint8_t> confirmed) {
  std::byte* const start = other_.empty() ? as_writable_bytes(image_.row(0)).data() : other_.data();
  rows_.add_rows(values, status, confirmed, [&](Pixels pixels) {
    std::ranges::copy(pixels, start + bytes_done_);
    bytes_done_ += pixels.size();
  });
}

Pixels Painter::pixels() const {
  rows_.check_complete();
  return other_.empty() ? as_bytes(image_.pixels()) : Pixels(other_);
}

Image Painter::finish() && {
  const Pixels all = pixels();
  if (layout_.format.is_rgb()) return std::move(image_);
  Quantizer quantize(image_.width(), {}, layout_.dither);
  const std::size_t length = all.size() / image_.height();
  for (int y = 0; y < image_.height(); ++y) {
    const Pixels row = quantize(lights_of(all.subspan(y * length, length), layout_.format));
    std::ranges::copy(as_rgb(row), image_.row(y).begin());
  }
  return std::move(image_);
}

}  // namespace chaosmap
