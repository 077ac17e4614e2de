#include "features/stats/box_entropy.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

namespace chaosmap::stats {

BoxEntropy::BoxEntropy(std::int32_t side, std::int32_t map_width, int outcomes)
    : side_(side), counts_(map_width / side, std::vector<std::int64_t>(outcomes)) {}

void BoxEntropy::add_row(std::span<const int> outcomes) {
  const bool is_last = ++rows_ % side_ == 0;
  for (std::size_t box = 0; box < counts_.size(); ++box) {
    for (const int outcome : outcomes.subspan(box * side_, side_)) {
      if (outcome != left_out) ++counts_[box][outcome];
    }
    if (!is_last) continue;
    close_box(counts_[box]);
    std::ranges::fill(counts_[box], 0);
  }
}

void BoxEntropy::close_box(std::span<const std::int64_t> counts) {
  const std::int64_t all = std::reduce(counts.begin(), counts.end());
  if (all == 0) return;
  ++boxes_;
  if (std::ranges::max(counts) == all) return;
  ++boundary_boxes_;
  for (const std::int64_t count : counts) {
    const double share = static_cast<double>(count) / static_cast<double>(all);
    if (count > 0) sum_ -= share * std::log(share);
  }
}

}  // namespace chaosmap::stats
