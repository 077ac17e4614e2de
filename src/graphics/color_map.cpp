#include "graphics/color_map.h"
#include "base/parallel.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <utility>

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

/// Rises from 0 to 1 in the first half of each turn, and falls again in the second.
double there_and_back(double turns) { return 2 * std::abs(turns - std::round(turns)); }

bool is_valid(const ColorScale& scale) {
  return scale.lo < scale.hi && std::isfinite(scale.hi - scale.lo) &&
         (scale.lo > 0 || !scale.logarithmic);
}

}  // namespace

ColorMap::ColorMap(const Palette& palette, const ColorScale& scale, Shading shading)
    : palette_(palette), scale_(scale_in_force(palette, scale)), shading_(std::move(shading)) {
  if (!is_valid(scale_)) {
    throw std::invalid_argument(
        fmt::format("no colour scale runs from {} to {}", scale_.lo, scale_.hi));
  }
  choose_keys();
  make_table();
}

bool ColorMap::is_tabulated() const {
  return scale_.is_even() && !palette_.translucent && shading_.relief == 0 && !shading_.pair &&
         !shading_.times;
}

double ColorMap::position_of(double value) const {
  if (scale_.cycles > 0) {
    const double turns = scale_.cycles * scale_.share_of(value);
    // A ramp whose ends differ goes there and back, so that it has no seam.
    return palette_.cyclic ? turns - std::floor(turns) : there_and_back(turns);
  }
  const double share = scale_.equalized(value);
  if (!palette_.diverging) return share;
  if (!is_two_sided()) return (scale_.lo < 0 ? share : 1 + share) / 2;
  const double zero = scale_.equalized(0);
  if (share == zero) return 0.5;
  return (1 + (share - zero) / (share < zero ? zero : 1 - zero)) / 2;
}

Color ColorMap::of_label(int index) const {
  if (palette_.of_label) return palette_.of_label(index);
  return palette_.color_at((index + 0.5) / scale_.labels);
}

Light ColorMap::shaded(const Light& color, double time) const {
  const ColorScale& times = shading_.times.value();  // NOLINT(*-optional-access)
  const auto late =
      static_cast<float>(times.cycles > 0 ? there_and_back(times.cycles * times.share_of(time))
                                          : times.equalized(time));
  const float lightness = 1 - 0.72F * late * std::sqrt(late);  // Light goes as its cube.
  const float early = std::max(1 - 3 * late, 0.0F);
  const float glow = 0.4F * early * early;
  const float strongest = std::max({color.r, color.g, color.b, 1e-6F});
  const auto shade = [&](float part) {
    // A shadow is more saturated, as light that has bounced twice is. Else orange would turn olive.
    const float deepened = part * std::lerp(1.0F, part / strongest, 0.7F * late);
    const float brightest = color.alpha * std::lerp(part / strongest, 1.0F, 0.12F);
    return std::lerp(deepened * lightness * lightness * lightness, brightest, glow);
  };
  return {shade(color.r), shade(color.g), shade(color.b), color.alpha};
}

Rgb ColorMap::along(double share) const {
  if (shading_.times) {
    return to_rgb(to_color(shaded(light_of(rgb(0xd8d8d8)), shading_.times->value_at(share))));
  }
  if (!scale_.is_even()) return (*this)(scale_.value_at(share));
  if (!is_two_sided()) return ramp(share);
  const double value = std::lerp(scale_.lo, scale_.hi, share);
  return ramp((1 + value / (value < 0 ? -scale_.lo : scale_.hi)) / 2);
}

bool ColorMap::is_two_sided() const { return palette_.diverging && scale_.lo < 0 && scale_.hi > 0; }

/// The part of the palette that is in use: a scale of one sign gets half of a diverging one.
Rgb ColorMap::ramp(double position) const {
  if (scale_.labels > 0) {
    return to_rgb(
        of_label(std::min(static_cast<int>(position * scale_.labels), scale_.labels - 1)));
  }
  if (!palette_.diverging || is_two_sided()) return palette_.ramp(position);
  return palette_.ramp((scale_.lo < 0 ? position : 1 + position) / 2);
}

void ColorMap::choose_keys() {
  if (palette_.decades > 0) {
    cells_.unit = scale_.time_unit;
    cells_.last_key = std::pow(10, palette_.decades);
  } else if (scale_.logarithmic) {
    cells_.first_key = scale_.lo;
    cells_.last_key = scale_.hi;
  } else if (is_two_sided()) {
    cells_.unit = scale_.hi;
    cells_.unit_below = -scale_.lo;
    cells_.gain = 0.5;
    cells_.offset = 1.5;
  } else {
    cells_.origin = scale_.lo;
    cells_.unit = cells_.unit_below = scale_.hi - scale_.lo;
    cells_.offset = 1;
  }
}

void ColorMap::make_table() {
  const std::uint64_t keys = bits(cells_.last_key) - bits(cells_.first_key);
  cells_.dropped_bits = std::bit_width(keys >> index_bits);
  const std::size_t last = ColorCells::first_of_values + (keys >> cells_.dropped_bits);
  table_ = std::make_shared<Table>(std::vector<std::atomic<std::uint32_t>>(last + 1));

  for (const Status status :
       {Status::not_computed, Status::not_yet, Status::never, Status::failed, Status::forbidden}) {
    put(cells_(0, status), to_rgb(palette_.without_value(status)));
  }
  put(static_cast<std::size_t>(Status::value), {});  // No sample has this cell.
  put(ColorCells::first_of_values, ramp(0));
  put(last, palette_.decades > 0 ? to_rgb(palette_.not_yet) : ramp(1));
  if (is_two_sided()) put(cells_(0, Status::value), ramp(0.5));
}

/// Threads that fill one cell at the same time give it the same colour, so they need no lock.
std::uint32_t ColorMap::fill(std::size_t cell) const {
  const std::uint64_t index = cell - ColorCells::first_of_values;
  const std::uint64_t middle = ((2 * index + 1) << cells_.dropped_bits) / 2;
  return put(cell, ramp(position(std::bit_cast<double>(bits(cells_.first_key) + middle))));
}

std::uint32_t ColorMap::put(std::size_t cell, Rgb color) const {
  const std::uint32_t filled = 1 << 24 | color.r << 16 | color.g << 8 | color.b;
  table_->entries[cell].store(filled, std::memory_order_relaxed);
  return filled;
}

std::span<const std::uint32_t> ColorMap::whole_table() const {
  std::call_once(table_->completed, [&] {
    table_->whole.resize(table_->entries.size());
    for (std::size_t cell = 0; cell < table_->whole.size(); ++cell)
      table_->whole[cell] = entry(cell);
  });
  return table_->whole;
}

void ColorMap::paint(ConstValues values, std::span<const Status> status,
                     std::span<const std::uint8_t> confirmed, std::span<Rgb> colors) const {
  parallel_for_runs(values.size(), [&](std::size_t first, std::size_t count) {
    paint_run(values.subspan(first, count), &status[first], &colors[first]);
    if (confirmed.empty()) return;
    for (std::size_t i = first; i < first + count; ++i) {
      if (confirmed[i] == 0) colors[i] = palette_.dimmed(colors[i]);
    }
  });
}

/// The cells are found in a loop of their own, which the compiler can vectorise.
void ColorMap::paint_run(ConstValues values, const Status* status, Rgb* colors) const {
  const ColorCells cells = cells_;
  const std::atomic<std::uint32_t>* const entries = table_->entries.data();
  std::array<std::uint32_t, 512> found;
  for (std::size_t first = 0; first < values.size(); first += found.size()) {
    const std::size_t count = std::min(found.size(), values.size() - first);
    values.visit([&](auto numbers) {
      for (std::size_t i = 0; i < count; ++i)
        found[i] = cells(numbers[first + i], status[first + i]);
    });
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t known = entries[found[i]].load(std::memory_order_relaxed);
      colors[first + i] = rgb(known != 0 ? known : fill(found[i]));
    }
  }
}

double ColorMap::position(double key) const {
  const auto warp = [&](double x) { return scale_.logarithmic ? std::log(x) : x; };
  const double span = warp(cells_.last_key) - warp(cells_.first_key);
  return span > 0 ? std::clamp((warp(key) - warp(cells_.first_key)) / span, 0.0, 1.0) : 0;
}

}  // namespace chaosmap
