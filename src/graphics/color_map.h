#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "graphics/palette.h"
#include "integrate/status.h"

namespace chaosmap {

/// The values that a palette's ramp spans. It never depends on the data, so tiles and frames match.
struct ColorScale {
  double lo = 0, hi = 1;  ///< Finite, with lo < hi; positive on a logarithmic scale.
  bool logarithmic = false;
  double time_unit = 1;  ///< sqrt(l/g) in seconds. Only a banded palette uses it.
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
    if (status == Status::value && !std::isnan(value)) {
      const std::size_t index = cell(value);
      const std::uint32_t entry = (*table_)[index].load(std::memory_order_relaxed);
      return entry != 0 ? rgb(entry) : fill(index);
    }
    if (status == Status::never) return palette_.never;
    if (status == Status::not_computed) return palette_.not_computed;
    return status == Status::not_yet ? palette_.not_yet : palette_.failed;
  }

 private:
  /// Positive doubles are ordered like their bits, which grow with the logarithm across octaves and
  /// linearly inside one. So the bits of a key can index either kind of scale: a logarithmic key is
  /// the value itself, in the scale's unit, and a linear key is moved into the octave from 1 to 2.
  std::size_t cell(double value) const {
    const double unit = value < origin_ ? unit_below_ : unit_;
    const double key =
        std::clamp((value - origin_) / unit * gain_ + offset_, first_key_, last_key_);
    return (std::bit_cast<std::uint64_t>(key) - std::bit_cast<std::uint64_t>(first_key_)) >>
           cell_bits_;
  }

  bool is_two_sided() const;
  Rgb ramp(double position) const;
  void choose_keys();
  void make_table();
  Rgb fill(std::size_t index) const;
  void put(std::size_t index, Rgb color) const;
  double position(double key) const;

  Palette palette_;
  ColorScale scale_;
  double origin_ = 0, unit_ = 1, unit_below_ = 1, gain_ = 1, offset_ = 0;
  double first_key_ = 1, last_key_ = 2;
  std::uint64_t cell_bits_ = 0;  ///< How many of a key's low bits are dropped.
  /// An entry is 0 until it is filled, and then 0x1rrggbb. Copies of this map share the table.
  std::shared_ptr<std::vector<std::atomic<std::uint32_t>>> table_;
};

}  // namespace chaosmap
