#include "graphics/color_scale.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

namespace chaosmap {

double ColorScale::share_of(double value) const {
  constexpr double farthest = 1e9;
  const double share =
      logarithmic
          ? std::log(std::max(value, std::numeric_limits<double>::min()) / lo) / std::log(hi / lo)
          : (value - lo) / (hi - lo);
  return std::clamp(share, -farthest, farthest);
}

double ColorScale::value_at(double share) const {
  return logarithmic ? std::exp(std::lerp(std::log(lo), std::log(hi), share))
                     : std::lerp(lo, hi, share);
}

/// A monotone cubic through the levels, with Butland's slopes. Straight segments would meet in
/// corners, which the eye sees as contour lines.
double ColorScale::equalized(double value) const {
  if (levels.empty() || value <= lo || value >= hi) return std::clamp(share_of(value), 0.0, 1.0);
  const std::size_t gaps = levels.size() - 1;
  const std::size_t i = std::ranges::upper_bound(levels, value) - levels.begin() - 1;
  const auto width = [&](std::size_t k) { return levels[k + 1] - levels[k]; };
  const auto slope_towards = [&](std::size_t k) { return 2 * width(i) / (width(i) + width(k)); };
  const double slope_from = slope_towards(i == 0 ? i : i - 1);
  const double slope_to = slope_towards(i + 1 == gaps ? i : i + 1);

  const double t = (value - levels[i]) / width(i);
  const double rise = t + t * (1 - t) * std::lerp(slope_from - 1, 1 - slope_to, t);
  return (static_cast<double>(i) + rise) / static_cast<double>(gaps);
}

}  // namespace chaosmap
