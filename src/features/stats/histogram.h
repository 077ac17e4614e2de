#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace chaosmap::stats {

/// Counts values of any range in one pass. Bins are as wide as a power of two and begin at its
/// multiples, so they merge exactly as the range grows, and the values' order does not matter.
class Histogram {
 public:
  static constexpr int most_bins = 64;

  /// A value that is not finite is left out.
  void add(double value);

  /// The same values in no more than so many bins, which must be at least 2.
  Histogram coarsened(int bins) const;

  /// Each bin holds its left edge. There are none until a value has been added.
  const std::vector<std::int64_t>& counts() const { return counts_; }
  double edge(std::size_t index) const { return (first_ + static_cast<double>(index)) * width_; }

  std::int64_t total() const { return total_; }
  double least() const { return least_; }
  double greatest() const { return greatest_; }
  double mean() const { return sum_ / static_cast<double>(total_); }

 private:
  void fit(int bins);

  std::vector<std::int64_t> counts_;
  double width_ = 0x1p-1000;
  double first_ = 0;  ///< The first edge, in widths.
  std::int64_t total_ = 0;
  double least_ = HUGE_VAL, greatest_ = -HUGE_VAL, sum_ = 0;
};

}  // namespace chaosmap::stats
