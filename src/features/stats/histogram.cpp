#include "features/stats/histogram.h"

#include <algorithm>
#include <utility>

namespace chaosmap::stats {
namespace {

/// The quotient of a tiny negative value may underflow to zero.
double bin_of(double value, double width) {
  const double bin = std::floor(value / width);
  return value < 0 ? std::min(bin, -1.0) : bin;
}

}  // namespace

void Histogram::add(double value) {
  if (!std::isfinite(value)) return;
  if (value < least_ || value > greatest_) {
    least_ = std::min(least_, value);
    greatest_ = std::max(greatest_, value);
    fit(most_bins);
  }
  ++counts_[static_cast<std::size_t>(bin_of(value, width_) - first_)];
  ++total_;
  sum_ += value;
}

Histogram Histogram::coarsened(int bins) const {
  Histogram coarser = *this;
  if (total_ > 0) coarser.fit(bins);
  return coarser;
}

void Histogram::fit(int bins) {
  double width = width_;
  // Much narrower bins would have edges that a double cannot tell apart.
  const double narrowest = std::max(std::abs(least_), std::abs(greatest_)) * 0x1p-40;
  while (width < narrowest || bin_of(greatest_, width) - bin_of(least_, width) >= bins) width *= 2;

  const double first = bin_of(least_, width);
  std::vector<std::int64_t> counts(static_cast<std::size_t>(bin_of(greatest_, width) - first) + 1);
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    counts[static_cast<std::size_t>(bin_of(edge(i), width) - first)] += counts_[i];
  }
  counts_ = std::move(counts);
  width_ = width;
  first_ = first;
}

}  // namespace chaosmap::stats
