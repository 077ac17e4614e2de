#include "graphics/relief.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/parallel.h"

namespace chaosmap {
namespace {

/// The rise from one sample to the next. Where the two sides differ it tends to the gentler, as
/// van Albada's limiter does, so a cliff between two bands of a map leaves no line.
double rise_across(double before, double here, double after) {
  const double first = here - before;
  const double second = after - here;
  if (std::isnan(first)) return std::isnan(second) ? 0 : second;
  if (std::isnan(second)) return first;
  const double squares = first * first + second * second;
  return squares > 0 ? first * second * (first + second) / squares : 0;
}

/// Lambert's law and a highlight, scaled so that level ground keeps its colour.
Light lit(const Light& color, double slope_right, double slope_down) {
  // The lamp is 45 degrees up. Steep ground is flattened, or its sunny side would darken too.
  constexpr double ambient = 0.14;
  constexpr double steepest = 1.7;
  const double slope = std::sqrt(slope_right * slope_right + slope_down * slope_down);
  const double flattening = 1 / (1 + slope / steepest);
  const double towards_lamp = flattening * (slope_right + slope_down) / std::numbers::sqrt2;
  const double normal = std::sqrt(1 + flattening * slope * flattening * slope);
  const double facing = std::max((1 + towards_lamp) / normal, 0.0);  // From 0 to sqrt(2).

  const auto gain = static_cast<float>(ambient + (1 - ambient) * facing * facing);
  const double glare = std::max(facing - 1, 0.0) / (std::numbers::sqrt2 - 1);
  const auto highlight = static_cast<float>(0.05 * glare * glare * glare * glare) * color.alpha;
  const auto shade = [&](float part) {
    // What would pass white is compressed, since to clip it would change the hue.
    const float brighter = part * gain / (1 + std::max(gain - 1, 0.0F) * part / color.alpha);
    return brighter + highlight * (1 - brighter / color.alpha);
  };
  return color.alpha > 0 ? Light{shade(color.r), shade(color.g), shade(color.b), color.alpha}
                         : color;
}

}  // namespace

Relief::Relief(Size samples, double strength)
    : width_(samples.width),
      samples_left_(width_ * samples.height),
      steepness_(strength * std::sqrt(static_cast<double>(samples_left_)) / 2),
      heights_(width_, NAN) {}

void Relief::add_rows(std::span<const Light> colors, std::span<const double> heights,
                      const RowSinkOf<Light>& take) {
  colors_.insert(colors_.end(), colors.begin(), colors.end());
  heights_.insert(heights_.end(), heights.begin(), heights.end());
  samples_left_ -= colors.size();
  if (samples_left_ == 0) heights_.insert(heights_.end(), width_, NAN);
  if (heights_.size() <= 2 * width_) return;

  const std::size_t ready = heights_.size() - 2 * width_;
  parallel_for_runs(ready, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      const std::size_t at = i + width_;
      const double here = heights_[at];
      const std::size_t column = i % width_;
      const double left = column > 0 ? heights_[at - 1] : NAN;
      const double right = column + 1 < width_ ? heights_[at + 1] : NAN;
      colors_[i] = lit(colors_[i], steepness_ * rise_across(left, here, right),
                       steepness_ * rise_across(heights_[i], here, heights_[at + width_]));
    }
  });
  take(std::span(colors_).first(ready));
  colors_.erase(colors_.begin(), colors_.begin() + static_cast<std::ptrdiff_t>(ready));
  heights_.erase(heights_.begin(), heights_.begin() + static_cast<std::ptrdiff_t>(ready));
}

}  // namespace chaosmap
