#include "graphics/row_painter.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace chaosmap {
namespace {

Size checked(Size size) {
  if (size.width < 1 || size.height < 1) throw std::invalid_argument("a picture cannot be empty");
  return size;
}

}  // namespace

bool is_painted_by_table(const ColorMap& colors, const PictureLayout& layout) {
  return colors.is_tabulated() && layout.channels == 1 && layout.format.is_rgb() && !layout.dither;
}

RowPainter::RowPainter(ColorMap colors, PictureLayout layout)
    : colors_(std::move(colors)),
      width_(layout.samples.width),
      channels_(layout.channels),
      rows_left_(layout.samples.height),
      resampler_(Resampler<Rgb>::fitting(checked(layout.samples), checked(layout.pixels))) {
  if (is_painted_by_table(colors_, layout)) return;
  shaded_.emplace(Shader(colors_, layout.samples, channels_),
                  Resampler<Light>::fitting(layout.samples, layout.pixels),
                  Quantizer(layout.pixels.width, layout.format, layout.dither));
}

void RowPainter::add_rows(ConstValues values, std::span<const Status> status,
                          std::span<const std::uint8_t> confirmed, const PixelSink& take) {
  const std::int64_t rows = std::ssize(status) / width_;
  const bool sizes_match = values.size() == status.size() * channels_ &&
                           (confirmed.empty() || confirmed.size() == status.size());
  if (rows * width_ != std::ssize(status) || !sizes_match || rows > rows_left_) {
    throw std::logic_error("these are not the picture's next rows");
  }
  rows_left_ -= rows;

  // Unrounded light takes several times the memory of a pixel.
  const std::size_t strip_size =
      static_cast<std::size_t>(strip_height(shaded_ ? 4 * width_ : width_)) * width_;
  for (std::size_t first = 0; first < status.size(); first += strip_size) {
    const std::size_t count = std::min(strip_size, status.size() - first);
    const ConstValues numbers = values.subspan(first * channels_, count * channels_);
    const std::span checks = confirmed.empty() ? confirmed : confirmed.subspan(first, count);
    if (shaded_) {
      shaded_->shader.add_rows(numbers, status.subspan(first, count), checks, [&](auto samples) {
        shaded_->resampler.add_rows(
            samples, [&](std::span<const Light> pixels) { take(shaded_->quantize(pixels)); });
      });
    } else {
      strip_.resize(count);
      colors_.paint(numbers, status.subspan(first, count), checks, strip_);
      resampler_.add_rows(strip_, [&](std::span<const Rgb> pixels) { take(as_bytes(pixels)); });
    }
  }
}

void RowPainter::check_complete() const {
  if (rows_left_ != 0) throw std::logic_error("the picture lacks rows");
}

}  // namespace chaosmap
