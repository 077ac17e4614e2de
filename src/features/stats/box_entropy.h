// Daza and others' basin entropy: how unsure the outcome is of a start that is known only to lie
// in a box of samples.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace chaosmap::stats {

/// Takes a map's rows from the top down, and holds one row of boxes. Boxes are laid from the top
/// left corner, and those that the map's edges cut are left out.
class BoxEntropy {
 public:
  static constexpr int left_out = -1;

  BoxEntropy(std::int32_t side, std::int32_t map_width, int outcomes);

  /// Each sample's outcome, counted from 0, or `left_out`.
  void add_row(std::span<const int> outcomes);

  std::int32_t side() const { return side_; }
  /// Those that have any outcome, and those that have several.
  std::int64_t boxes() const { return boxes_; }
  std::int64_t boundary_boxes() const { return boundary_boxes_; }

  /// The mean of -Σ p ln p over each of those two kinds of box, or 0 if there is none.
  double basin_entropy() const { return mean_over(boxes_); }
  double boundary_entropy() const { return mean_over(boundary_boxes_); }

 private:
  void close_box(std::span<const std::int64_t> counts);
  double mean_over(std::int64_t boxes) const {
    return boxes > 0 ? sum_ / static_cast<double>(boxes) : 0;
  }

  std::int32_t side_;
  std::int32_t rows_ = 0;
  std::vector<std::vector<std::int64_t>> counts_;  ///< Of each outcome, in each box of the row.
  std::int64_t boxes_ = 0, boundary_boxes_ = 0;
  double sum_ = 0;
};

}  // namespace chaosmap::stats
