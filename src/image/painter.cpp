#include "image/painter.h"

#include <omp.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace chaosmap {
namespace {

/// sRGB to 16 bits of linear light and back. That is fine enough for every channel to return as it
/// went, and coarse enough for max_samples² of them to add up in 32 bits.
struct Transfer {
  static constexpr int full = 0xffff;

  Transfer() {
    for (int c = 0; c < 256; ++c) light[c] = std::lround(full * to_light(c));
    for (int l = 0; l <= full; ++l) channel[l] = to_channel(static_cast<double>(l) / full);
  }

  std::array<std::uint16_t, 256> light{};
  std::array<std::uint8_t, full + 1> channel{};
};

const Transfer& transfer() {
  static const Transfer tables;
  return tables;
}

}  // namespace

Painter::Painter(ColorMap colors, int width, int height, int samples)
    : colors_(std::move(colors)), image_({width, height}), samples_(samples), light_(width) {
  if (width < 1 || samples < 1 || samples > max_samples) {
    throw std::invalid_argument("the width or the number of samples is out of range");
  }
}

void Painter::add_rows(std::span<const double> values, std::span<const Status> status,
                       std::span<const std::uint8_t> confirmed) {
  const std::int64_t width = image_.width();
  const std::int64_t stride = width * samples_;
  const std::int64_t rows = std::ssize(values) / stride;
  const bool sizes_match =
      status.size() == values.size() && (confirmed.empty() || confirmed.size() == values.size());
  if (rows * stride != std::ssize(values) || !sizes_match || rows > rows_left()) {
    throw std::logic_error("these are not the picture's next rows");
  }

  // Threads take columns, not rows, so that no two share a pixel wherever the rows begin and end.
  const int strips = omp_get_max_threads();
#pragma omp parallel for schedule(static)
  for (int strip = 0; strip < strips; ++strip) {
    const Columns columns = {.begin = width * strip / strips, .end = width * (strip + 1) / strips};
    for (std::int64_t row = 0; row < rows; ++row) {
      const std::int64_t first = row * stride;
      const Samples samples = {&values[first], &status[first],
                               confirmed.empty() ? nullptr : &confirmed[first]};
      add_row(rows_done_ + row, samples, columns);
    }
  }
  rows_done_ += rows;
}

Image Painter::finish() && {
  if (rows_left() != 0) throw std::logic_error("the picture lacks rows");
  return std::move(image_);
}

std::int64_t Painter::rows_left() const {
  return std::int64_t{image_.height()} * samples_ - rows_done_;
}

inline Rgb Painter::color_of(Samples samples, std::int64_t i) const {
  const Rgb color = colors_(samples.values[i], samples.status[i]);
  const bool in_doubt = samples.confirmed != nullptr && samples.confirmed[i] == 0;
  return in_doubt ? colors_.palette().dimmed(color) : color;
}

void Painter::add_row(std::int64_t row, Samples samples, Columns columns) {
  const std::span<Rgb> pixels = image_.row(static_cast<int>(row / samples_));
  if (samples_ == 1) {
    for (auto x = columns.begin; x < columns.end; ++x) pixels[x] = color_of(samples, x);
    return;
  }
  gather_light(samples, columns);
  if ((row + 1) % samples_ == 0) develop(pixels, columns);
}

void Painter::gather_light(Samples samples, Columns columns) {
  const auto& light = transfer().light;
  for (auto x = columns.begin; x < columns.end; ++x) {
    auto [r, g, b] = light_[x];
    for (auto i = x * samples_; i < (x + 1) * samples_; ++i) {
      const Rgb color = color_of(samples, i);
      r += light[color.r];
      g += light[color.g];
      b += light[color.b];
    }
    light_[x] = {r, g, b};
  }
}

void Painter::develop(std::span<Rgb> pixels, Columns columns) {
  const auto& channel = transfer().channel;
  const std::uint32_t count = samples_ * samples_;
  for (auto x = columns.begin; x < columns.end; ++x) {
    const auto [r, g, b] = std::exchange(light_[x], {});
    pixels[x] = {channel[r / count], channel[g / count], channel[b / count]};
  }
}

}  // namespace chaosmap
