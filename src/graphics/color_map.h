#pragma once

#include <array>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "base/geometry.h"
#include "graphics/color_scale.h"
#include "graphics/palette.h"
#include "integrate/status.h"
#include "integrate/values.h"
#include "painting.h"

namespace chaosmap {

/// What a picture shows besides the colour of one value.
struct Shading {
  /// One of the two numbers that a palette of pairs shows.
  struct Coordinate {
    int channel;
    Range range;  ///< The palette spans this, and repeats beyond it.
  };

  double relief = 0;  ///< How steep the map is when it is lit as a surface.
  std::optional<std::array<Coordinate, 2>> pair;
  /// If it is set, a sample's second value is a time, and later ones darken its label's colour.
  std::optional<ColorScale> times;
};

/// A palette laid over a scale. A diverging palette has its middle at zero, and stretches each half
/// over as much of the scale as has that sign.
///
/// An even scale is a table, so that a colour costs no logarithm. A cell of the table is filled
/// when it is first used, because filling them all takes longer than computing a small map. Any
/// threads may use it at once.
class ColorMap {
 public:
  /// Throws std::invalid_argument for a scale that breaks its rules.
  ColorMap(const Palette& palette, const ColorScale& scale, Shading shading = {});

  const Palette& palette() const { return palette_; }

  /// The scale in force, which a banded palette has replaced by its own.
  const ColorScale& scale() const { return scale_; }

  const Shading& shading() const { return shading_; }

  /// Whether the table says all there is of a sample's colour. If not, only a `Shader` can paint.
  bool is_tabulated() const;

  /// Where on the palette's ramp a value is, from 0 to 1. It does not apply to labels.
  double position_of(double value) const;

  /// The colour of a label, from 0, before it is rounded.
  Color of_label(int index) const;

  /// A label's colour if it took this long: the soonest glow, and the latest are nearly black. The
  /// shading must have times.
  Light shaded(const Light& color, double time) const;

  /// The colour so far along the scale, from 0 to 1, as its colour bar shows it. For shaded labels
  /// that is a grey, on the scale of their times.
  Rgb along(double share) const;

  /// A value outside the scale takes the nearer end's colour.
  Rgb operator()(double value, Status status = Status::value) const {
    if (scale_.is_even() || status != Status::value || std::isnan(value)) {
      return rgb(entry(cells_(value, status)));
    }
    return palette_.ramp(position_of(value));
  }

  /// Colours many samples from the table, on OpenMP's threads. Unless `confirmed` is empty, those
  /// for which it holds 0 are dimmed.
  void paint(ConstValues values, std::span<const Status> status,
             std::span<const std::uint8_t> confirmed, std::span<Rgb> colors) const;

  // For a GPU, which cannot fill a cell when it is first used.
  const ColorCells& cells() const { return cells_; }
  std::span<const std::uint32_t> whole_table() const;

 private:
  struct Table {
    /// An entry is 0 until it is filled, and then 0x1rrggbb.
    std::vector<std::atomic<std::uint32_t>> entries;
    std::once_flag completed;
    std::vector<std::uint32_t> whole;
  };

  std::uint32_t entry(std::size_t cell) const {
    const std::uint32_t found = table_->entries[cell].load(std::memory_order_relaxed);
    return found != 0 ? found : fill(cell);
  }

  void paint_run(ConstValues values, const Status* status, Rgb* colors) const;
  bool is_two_sided() const;
  Rgb ramp(double position) const;
  void choose_keys();
  void make_table();
  std::uint32_t fill(std::size_t cell) const;
  std::uint32_t put(std::size_t cell, Rgb color) const;
  double position(double key) const;

  Palette palette_;
  ColorScale scale_;
  Shading shading_;
  ColorCells cells_;
  std::shared_ptr<Table> table_;  ///< Copies of this map share it.
};

}  // namespace chaosmap
