#include "features/animate/compositor.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/parallel.h"
#include "graphics/resampler.h"

namespace chaosmap {
namespace {

/// Red, green, blue and a spare, so that one instruction serves a pixel. White is
/// `LightTables::full`.
using Radiance = float __attribute__((vector_size(16)));

/// The samples under a pixel, along one side. The outer two count in part, and the rest in full.
struct Taps {
  int first = 0, last = -1;
  float first_weight = 0, inner_weight = 0, last_weight = 0;

  bool empty() const { return last < first; }
  float weight(int sample) const {
    if (sample == first) return first_weight;
    return sample == last ? last_weight : inner_weight;
  }
};

/// For a side whose pixels span `edges`, of which the samples `held` are at hand. A pixel whose
/// middle is beyond those has none.
std::vector<Taps> taps_of(int pixels, const Range& edges, const Range& held) {
  std::vector<Taps> all(pixels);
  const double step = (edges.hi - edges.lo) / pixels;
  for (int i = 0; i < pixels; ++i) {
    const double lo = std::max(edges.lo + i * step, held.lo);
    const double hi = std::min(edges.lo + (i + 1) * step, held.hi);
    if (hi - lo < step / 2) continue;
    const double first = std::floor(lo);
    const double last = std::ceil(hi) - 1;
    const auto weight = [&](double length) { return static_cast<float>(length / (hi - lo)); };
    all[i] = {static_cast<int>(first), static_cast<int>(last), weight(std::min(first + 1, hi) - lo),
              weight(1), weight(last > first ? hi - last : 0)};
  }
  return all;
}

/// What all threads need to know of an overlay.
struct OverlayReader {
  OverlayReader(Size size, const Overlay& source) : overlay(&source) {
    const Region& a = source.patches[0]->region;
    const Region& b = source.patches[1]->region;
    left = std::max({a.left, b.left, static_cast<int>(std::floor(source.place.columns.lo))});
    right = std::min(
        {a.left + a.width, b.left + b.width, static_cast<int>(std::ceil(source.place.columns.hi))});
    columns = taps_of(size.width, source.place.columns, {1.0 * left, 1.0 * right});
    rows =
        taps_of(size.height, source.place.rows,
                {1.0 * std::max(a.top, b.top), 1.0 * std::min(a.top + a.height, b.top + b.height)});
    for (std::size_t level = 0; level < 256; ++level) {
      const double light = light_tables().light.at(level);
      early.at(level) = static_cast<float>(light * (1 - source.later));
      late.at(level) = static_cast<float>(light * source.later);
    }
  }

  /// The light of a row of samples, from `left` to `right`.
  void read(int row, std::span<Radiance> light) const {
    const auto start = [&](const Patch* patch) {
      return &patch->image.row(row - patch->region.top)[left - patch->region.left];
    };
    const Rgb* const a = start(overlay->patches[0]);
    const Rgb* const b = start(overlay->patches[1]);
    for (std::size_t i = 0; i < light.size(); ++i) {
      light[i] = Radiance{early[a[i].r] + late[b[i].r], early[a[i].g] + late[b[i].g],
                          early[a[i].b] + late[b[i].b], 0};
    }
  }

  const Overlay* overlay;
  int left = 0, right = 0;
  std::vector<Taps> columns, rows;
  std::array<float, 256> early{}, late{};  ///< What a channel of each patch adds.
};

/// Lays it over a strip of the frame's rows, from `top` on.
void project(const OverlayReader& from, int top, std::span<Radiance> strip) {
  const std::size_t width = from.columns.size();
  const auto opacity = static_cast<float>(from.overlay->opacity);
  std::vector<Radiance> samples(from.right - from.left);
  std::vector<Radiance> sums(samples.size());
  int row_read = -1;  // The last row under one pixel is the first under the next.
  for (std::size_t y = 0; y < strip.size() / width; ++y) {
    const Taps& down = from.rows[top + y];
    if (down.empty()) continue;
    std::ranges::fill(sums, Radiance{});
    for (int row = down.first; row <= down.last; ++row) {
      if (row != row_read) from.read(row, samples);
      row_read = row;
      const float weight = down.weight(row);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * samples[i];
    }
    for (std::size_t x = 0; x < width; ++x) {
      const Taps& across = from.columns[x];
      if (across.empty()) continue;
      Radiance mean = across.first_weight * sums[across.first - from.left] +
                      across.last_weight * sums[across.last - from.left];
      for (int i = across.first + 1; i < across.last; ++i) {
        mean += across.inner_weight * sums[i - from.left];
      }
      Radiance& pixel = strip[y * width + x];
      pixel += opacity * (mean - pixel);
    }
  }
}

}  // namespace

Image composite(Size size, std::span<const Overlay> overlays) {
  std::vector<OverlayReader> readers;
  for (const Overlay& overlay : overlays) readers.emplace_back(size, overlay);
  const auto channel = [&table = light_tables().channel](float light) {
    return table[std::clamp(static_cast<int>(light), 0, LightTables::full)];
  };
  constexpr int strip_rows = 16;
  Image image(size);
  parallel_for((size.height + strip_rows - 1) / strip_rows, [&](std::int64_t index) {
    const int top = static_cast<int>(index) * strip_rows;
    const int rows = std::min(strip_rows, size.height - top);
    std::vector<Radiance> strip(static_cast<std::size_t>(rows) * size.width);
    for (const OverlayReader& reader : readers) project(reader, top, strip);
    Rgb* pixel = image.row(top).data();
    for (const Radiance& light : strip) {
      *pixel++ = {channel(light[0]), channel(light[1]), channel(light[2])};
    }
  });
  return image;
}

Image dissolved(const Image& from, const Image& to, double share) {
  const Region whole{0, 0, from.width(), from.height()};
  const Patch first{whole, from};
  const Patch second{whole, to};
  const Footprint place{{0, 1.0 * whole.width}, {0, 1.0 * whole.height}};
  return composite(from.size(), std::array{Overlay{{&first, &second}, share, place, 1}});
}

}  // namespace chaosmap
