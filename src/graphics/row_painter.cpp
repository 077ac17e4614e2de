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

RowPainter::RowPainter(ColorMap colors, PictureLayout layout)
    : colors_(std::move(colors)),
      width_(layout.samples.width),
      rows_left_(layout.samples.height),
      resampler_(Resampler::fitting(checked(layout.samples), checked(layout.pixels))) {}

void RowPainter::add_rows(ConstValues values, std::span<const Status> status,
                          std::span<const std::uint8_t> confirmed, const RowSink& take) {
  const std::int64_t rows = std::ssize(values) / width_;
  const bool sizes_match =
      status.size() == values.size() && (confirmed.empty() || confirmed.size() == values.size());
  if (rows * width_ != std::ssize(values) || !sizes_match || rows > rows_left_) {
    throw std::logic_error("these are not the picture's next rows");
  }
  rows_left_ -= rows;

  const std::size_t strip_size = static_cast<std::size_t>(strip_height(width_)) * width_;
  for (std::size_t first = 0; first < values.size(); first += strip_size) {
    strip_.resize(std::min(strip_size, values.size() - first));
    colors_.paint(values.subspan(first, strip_.size()), status.subspan(first),
                  confirmed.empty() ? confirmed : confirmed.subspan(first), strip_);
    resampler_.add_rows(strip_, take);
  }
}

void RowPainter::check_complete() const {
  if (rows_left_ != 0) throw std::logic_error("the picture lacks rows");
}

}  // namespace chaosmap
