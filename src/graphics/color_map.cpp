#include "graphics/color_map.h"

#include <fmt/format.h>

#include <stdexcept>

namespace chaosmap {
namespace {

/// The table has between 2^14 and 2^15 cells: many to each step of an 8-bit channel, and enough for
/// the keys 10, 100, 1000 and 10000, where bands meet, to fall exactly between two cells.
constexpr int index_bits = 15;

std::uint64_t bits(double key) { return std::bit_cast<std::uint64_t>(key); }

ColorScale scale_in_force(const Palette& palette, const ColorScale& scale) {
  if (palette.decades == 0) return scale;
  return {.lo = scale.time_unit,
          .hi = scale.time_unit * std::pow(10, palette.decades),
          .logarithmic = true,
          .time_unit = scale.time_unit};
}

bool is_valid(const ColorScale& scale) {
  return scale.lo < scale.hi && std::isfinite(scale.hi - scale.lo) &&
         (scale.lo > 0 || !scale.logarithmic);
}

}  // namespace

ColorMap::ColorMap(const Palette& palette, const ColorScale& scale)
    : palette_(palette), scale_(scale_in_force(palette, scale)) {
  if (!is_valid(scale_)) {
    throw std::invalid_argument(
        fmt::format("no colour scale runs from {} to {}", scale_.lo, scale_.hi));
  }
  choose_keys();
  make_table();
}

Rgb ColorMap::along(double share) const {
  if (!is_two_sided()) return ramp(share);
  const double value = std::lerp(scale_.lo, scale_.hi, share);
  return ramp((1 + value / (value < 0 ? -scale_.lo : scale_.hi)) / 2);
}

bool ColorMap::is_two_sided() const { return palette_.diverging && scale_.lo < 0 && scale_.hi > 0; }

/// The part of the palette that is in use: a scale of one sign gets half of a diverging one.
Rgb ColorMap::ramp(double position) const {
  if (!palette_.diverging || is_two_sided()) return palette_.ramp(position);
  return palette_.ramp((scale_.lo < 0 ? position : 1 + position) / 2);
}

void ColorMap::choose_keys() {
  if (palette_.decades > 0) {
    unit_ = scale_.time_unit;
    last_key_ = std::pow(10, palette_.decades);
  } else if (scale_.logarithmic) {
    first_key_ = scale_.lo;
    last_key_ = scale_.hi;
  } else if (is_two_sided()) {
    unit_ = scale_.hi;
    unit_below_ = -scale_.lo;
    gain_ = 0.5;
    offset_ = 1.5;
  } else {
    origin_ = scale_.lo;
    unit_ = unit_below_ = scale_.hi - scale_.lo;
    offset_ = 1;
  }
}

void ColorMap::make_table() {
  const std::uint64_t keys = bits(last_key_) - bits(first_key_);
  cell_bits_ = std::bit_width(keys >> index_bits);
  const std::size_t last = keys >> cell_bits_;
  table_ = std::make_shared<std::vector<std::atomic<std::uint32_t>>>(last + 1);
  put(0, ramp(0));
  put(last, palette_.decades > 0 ? palette_.not_yet : ramp(1));
  if (is_two_sided()) put(cell(0), ramp(0.5));
}

/// Threads that fill one cell at the same time give it the same colour, so they need no lock.
Rgb ColorMap::fill(std::size_t index) const {
  const std::uint64_t middle = ((2 * std::uint64_t{index} + 1) << cell_bits_) / 2;
  const Rgb color = ramp(position(std::bit_cast<double>(bits(first_key_) + middle)));
  put(index, color);
  return color;
}

void ColorMap::put(std::size_t index, Rgb color) const {
  (*table_)[index].store(1 << 24 | color.r << 16 | color.g << 8 | color.b,
                         std::memory_order_relaxed);
}

double ColorMap::position(double key) const {
  const auto warp = [&](double x) { return scale_.logarithmic ? std::log(x) : x; };
  const double span = warp(last_key_) - warp(first_key_);
  return span > 0 ? std::clamp((warp(key) - warp(first_key_)) / span, 0.0, 1.0) : 0;
}

}  // namespace chaosmap
