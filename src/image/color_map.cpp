#include "image/color_map.h"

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
  fill_table();
}

void ColorMap::choose_keys() {
  if (palette_.decades > 0) {
    unit_ = scale_.time_unit;
    last_key_ = std::pow(10, palette_.decades);
  } else if (scale_.logarithmic) {
    first_key_ = scale_.lo;
    last_key_ = scale_.hi;
  } else {
    origin_ = scale_.lo;
    unit_ = scale_.hi - scale_.lo;
    offset_ = 1;
  }
}

void ColorMap::fill_table() {
  const std::uint64_t keys = bits(last_key_) - bits(first_key_);
  cell_bits_ = std::bit_width(keys >> index_bits);
  table_.resize((keys >> cell_bits_) + 1);
  for (std::uint64_t i = 0; i < table_.size(); ++i) {
    const std::uint64_t middle = ((2 * i + 1) << cell_bits_) / 2;
    table_[i] = palette_.ramp(position(std::bit_cast<double>(bits(first_key_) + middle)));
  }
  table_.front() = palette_.ramp(0);
  table_.back() = palette_.decades > 0 ? palette_.not_yet : palette_.ramp(1);
}

double ColorMap::position(double key) const {
  const auto warp = [&](double x) { return scale_.logarithmic ? std::log(x) : x; };
  const double span = warp(last_key_) - warp(first_key_);
  return span > 0 ? std::clamp((warp(key) - warp(first_key_)) / span, 0.0, 1.0) : 0;
}

}  // namespace chaosmap
