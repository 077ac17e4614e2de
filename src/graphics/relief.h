// Lights a map as a surface, from the upper left.
#pragma once

#include <span>
#include <vector>

#include "base/geometry.h"
#include "graphics/rows.h"

namespace chaosmap {

/// A sample's slope needs the row below it, so each row leaves when the next has come. The result
/// does not depend on how the rows are grouped.
class Relief {
 public:
  /// Slopes are measured against the whole map, so one strength looks alike at every size.
  Relief(Size samples, double strength);

  /// Takes the next rows, with a height for each sample: about 0 to 1 across a colour scale, or NaN
  /// for one that is to stay flat. Runs on OpenMP's threads.
  void add_rows(std::span<const Light> colors, std::span<const double> heights,
                const RowSinkOf<Light>& take);

 private:
  std::size_t width_;
  std::size_t samples_left_;
  double steepness_;             ///< The slope that a rise of 1 between two neighbours makes.
  std::vector<Light> colors_;    ///< Of the rows that have not left.
  std::vector<double> heights_;  ///< Of those rows, and of the one above them.
};

}  // namespace chaosmap
