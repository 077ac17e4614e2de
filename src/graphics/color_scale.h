// How values are spread over a palette.
#pragma once

#include <vector>

namespace chaosmap {

/// The values that a palette's ramp spans. It is settled before any pixel is coloured, so tiles
/// match.
struct ColorScale {
  double lo = 0, hi = 1;  ///< Finite, with lo < hi; positive on a logarithmic scale.
  bool logarithmic = false;
  double time_unit = 1;  ///< sqrt(l/g) in seconds. Only a banded palette uses it.
  int labels = 0;        ///< If positive, the values are whole numbers from 1 to this.
  /// If there are any, they rise from lo to hi, and each gap between two gets as much of the
  /// palette.
  std::vector<double> levels;
  /// If positive, the palette repeats so many times from lo to hi, and goes on beyond both.
  double cycles = 0;

  static ColorScale of_labels(int count) { return {.lo = 0.5, .hi = count + 0.5, .labels = count}; }

  /// Whether the palette is laid evenly, once, from lo to hi.
  bool is_even() const { return levels.empty() && cycles == 0; }

  /// How far the value is along a colour bar, on which lo is 0 and hi is 1. It is always finite.
  double share_of(double value) const;
  double value_at(double share) const;

  /// The same once the levels are evenly spaced, from 0 to 1.
  double equalized(double value) const;
};

}  // namespace chaosmap
