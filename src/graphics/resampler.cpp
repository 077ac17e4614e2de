#include "graphics/resampler.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/parallel.h"

namespace chaosmap {
namespace {

/// The stretch of a ruler that one sample and one pixel share.
struct Overlap {
  std::int64_t sample, pixel, length;
  bool ends_pixel;
};

std::array<std::uint64_t, 3> parts_of(Rgb color, const LightTables& tables) {
  return {tables.light[color.r], tables.light[color.g], tables.light[color.b]};
}

Rgb pixel_of(const std::array<std::uint64_t, 3>& parts, const LightTables& tables) {
  return {tables.channel[parts[0]], tables.channel[parts[1]], tables.channel[parts[2]]};
}

std::array<double, 4> parts_of(const Light& light, const LightTables& /*tables*/) {
  return {light.r, light.g, light.b, light.alpha};
}

Light pixel_of(const std::array<double, 4>& parts, const LightTables& /*tables*/) {
  const auto part = [&](std::size_t i) { return static_cast<float>(parts[i]); };
  return {part(0), part(1), part(2), part(3)};
}

}  // namespace

const LightTables& light_tables() {
  static const LightTables tables = [] {
    constexpr int full = LightTables::full;
    LightTables made{};
    for (int c = 0; c < 256; ++c) made.light[c] = std::lround(full * to_light(c));
    for (int l = 0; l <= full; ++l) made.channel[l] = to_channel(static_cast<double>(l) / full);
    return made;
  }();
  return tables;
}

template <class Pixel>
auto Resampler<Pixel>::Side::fitting(int samples, int pixels) -> Side {
  const int common = std::gcd(samples, pixels);
  return {samples, pixels, pixels / common, samples / common};
}

/// The samples may end inside the last pixel, which then ends with them.
template <class Pixel>
std::int64_t Resampler<Pixel>::Side::start_of(std::int64_t pixel) const {
  return std::min(pixel * pixel_length, samples * sample_length);
}

template <class Pixel>
std::int64_t Resampler<Pixel>::Side::length_of(std::int64_t pixel) const {
  return start_of(pixel + 1) - start_of(pixel);
}

template <class Pixel>
std::int64_t Resampler<Pixel>::Side::pixels_before(std::int64_t position) const {
  return position == start_of(pixels) ? pixels : position / pixel_length;
}

/// `from` and `to` must each be an edge of a sample or of a pixel.
template <class Pixel>
void Resampler<Pixel>::Side::for_each_overlap(std::int64_t from, std::int64_t to,
                                              const auto& visit) const {
  std::int64_t sample = from / sample_length;
  std::int64_t sample_end = (sample + 1) * sample_length;
  for (std::int64_t pixel = from / pixel_length; from < to; ++pixel) {
    const std::int64_t pixel_end = start_of(pixel + 1);
    const std::int64_t end = std::min(pixel_end, to);
    for (; sample_end < end; sample_end += sample_length) {
      visit(Overlap{sample++, pixel, sample_end - from, false});
      from = sample_end;
    }
    visit(Overlap{sample, pixel, end - from, end == pixel_end});
    from = end;
    if (end == sample_end) {
      ++sample;
      sample_end += sample_length;
    }
  }
}

template <class Pixel>
Resampler<Pixel>::Resampler(Side across, Side down)
    : across_(across), down_(down), light_(across.pixels) {}

template <class Pixel>
Resampler<Pixel> Resampler<Pixel>::fitting(Size samples, Size pixels) {
  return {Side::fitting(samples.width, pixels.width), Side::fitting(samples.height, pixels.height)};
}

template <class Pixel>
Resampler<Pixel> Resampler<Pixel>::halving(Size samples) {
  const auto halved = [](int count) { return Side{count, (count + 1) / 2, 1, 2}; };
  return {halved(samples.width), halved(samples.height)};
}

template <class Pixel>
void Resampler<Pixel>::add_rows(std::span<const Pixel> samples, const RowSinkOf<Pixel>& take) {
  if (pixels() == Size{across_.samples, down_.samples}) {
    take(samples);
    return;
  }
  const std::int64_t width = across_.pixels;
  const std::int64_t first_row = rows_taken_;
  rows_taken_ += std::ssize(samples) / across_.samples;
  const std::int64_t end = rows_taken_ * down_.sample_length;

  // A strip at a time, since one row of samples may be stretched over any number of pixels.
  for (std::int64_t from = first_row * down_.sample_length; from < end;) {
    const std::int64_t top = down_.pixels_before(from);
    const std::int64_t to = std::min(end, down_.start_of(top + strip_height(across_.pixels)));
    strip_.resize((down_.pixels_before(to) - top) * width);

    // Threads take columns, not rows, so that no two share a pixel wherever the rows begin and end.
    const int parts = std::min(team_threads(), across_.pixels);
    parallel_for(parts, [&](std::int64_t part) {
      const Columns columns = {.begin = width * part / parts, .end = width * (part + 1) / parts};
      down_.for_each_overlap(from, to, [&](Overlap row) {
        gather(&samples[(row.sample - first_row) * across_.samples], row.length, columns);
        if (!row.ends_pixel) return;
        take_means(&strip_[(row.pixel - top) * width], down_.length_of(row.pixel), columns);
      });
    });
    if (!strip_.empty()) take(strip_);
    from = to;
  }
}

template <class Pixel>
void Resampler<Pixel>::gather(const Pixel* samples, std::int64_t height, Columns columns) {
  using Part = Sum::value_type;
  const LightTables& tables = light_tables();
  const Side across = across_;  // A copy stays in registers: the sums cannot alias it.
  Sum row{};
  const auto add = [&](Overlap column) {
    const Sum parts = parts_of(samples[column.sample], tables);
    for (std::size_t i = 0; i < row.size(); ++i)
      row[i] += static_cast<Part>(column.length) * parts[i];
    if (!column.ends_pixel) return;
    Sum& sum = light_[column.pixel];
    for (std::size_t i = 0; i < row.size(); ++i) sum[i] += static_cast<Part>(height) * row[i];
    row = {};
  };
  across.for_each_overlap(across.start_of(columns.begin), across.start_of(columns.end), add);
}

template <class Pixel>
void Resampler<Pixel>::take_means(Pixel* pixels, std::int64_t height, Columns columns) {
  const LightTables& tables = light_tables();
  for (std::int64_t x = columns.begin; x < columns.end; ++x) {
    const auto area = static_cast<Sum::value_type>(across_.length_of(x) * height);
    Sum mean = std::exchange(light_[x], {});
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): every pixel covers some sample.
    for (auto& part : mean) part /= area;
    pixels[x] = pixel_of(mean, tables);
  }
}

template class Resampler<Rgb>;
template class Resampler<Light>;

}  // namespace chaosmap
