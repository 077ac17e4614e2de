#pragma once

#include <atomic>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "graphics/palette.h"
#include "integrate/status.h"
#include "integrate/values.h"
#include "painting.h"

namespace chaosmap {

/// The values that a palette's ramp spans. It never depends on the data, so tiles and frames match.
struct ColorScale {
  double lo = 0, hi = 1;  ///< Finite, with lo < hi; positive on a logarithmic scale.
  bool logarithmic = false;
  double time_unit = 1;  ///< sqrt(l/g) in seconds. Only a banded palette uses it.
  int labels = 0;        ///< If positive, the values are whole numbers from 1 to this.

  static ColorScale of_labels(int count) { return {.lo = 0.5, .hi = count + 0.5, .labels = count}; }
};

/// A palette laid over a scale, as a table: a colour costs no logarithm. A diverging palette has
/// its middle at zero, and stretches each half over as much of the scale as has that sign.
///
/// A cell of the table is filled when it is first used, because filling them all takes longer than
/// computing a small map. Any threads may use it at once.
class ColorMap {
 public:
  /// Throws std::invalid_argument for a scale that breaks its rules.
  ColorMap(const Palette& palette, const ColorScale& scale);

  const Palette& palette() const { return palette_; }

  /// The scale in force, which a banded palette has replaced by its own.
  const ColorScale& scale() const { return scale_; }

  /// The colour so far along the scale, from 0 to 1, as its colour bar shows it.
  Rgb along(double share) const;

  /// A value outside the scale takes the nearer end's colour.
  Rgb operator()(double value, Status status = Status::value) const {
    return rgb(entry(cells_(value, status)));
  }

  /// Colours many samples, on OpenMP's threads. Unless `confirmed` is empty, those for which it
  /// holds 0 are dimmed.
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
  ColorCells cells_;
  std::shared_ptr<Table> table_;  ///< Copies of this map share it.
};

}  // namespace chaosmap
