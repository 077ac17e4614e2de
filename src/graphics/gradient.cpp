#include "graphics/gradient.h"

#include <algorithm>
#include <cmath>

namespace chaosmap {

Color to_color(const Rgba& color) {
  return {color[0] / 255.0, color[1] / 255.0, color[2] / 255.0, color[3] / 255.0};
}

Rgba to_rgba(const Color& color) {
  const auto byte = [](double part) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(part, 0.0, 1.0)));
  };
  return {byte(color.r), byte(color.g), byte(color.b), byte(color.alpha)};
}

Color blended(const Color& from, const Color& to, double share) {
  // The way through Oklab and back is not exact.
  if (share <= 0 || from == to) return from;
  if (share >= 1) return to;
  const double alpha = std::lerp(from.alpha, to.alpha, share);
  const double weight = alpha > 0 ? share * to.alpha / alpha : share;
  const Oklab p = to_oklab(from);
  const Oklab q = to_oklab(to);
  Color color = to_color(Oklab{std::lerp(p.lightness, q.lightness, weight),
                               std::lerp(p.a, q.a, weight), std::lerp(p.b, q.b, weight)});
  color.alpha = alpha;
  return color;
}

Gradient::Gradient(const ColorList& list) : positions_{list.front().position.value_or(0)} {
  for (const ListedColor& listed : list) colors_.push_back(to_color(listed.color));
  for (std::size_t i = 1; i < list.size(); ++i) {
    if (!list[i].position && i + 1 < list.size()) continue;
    const double from = positions_.back();
    const double to = list[i].position.value_or(1);
    const std::size_t steps = i + 1 - positions_.size();
    for (std::size_t step = 1; step <= steps; ++step) {
      positions_.push_back(
          std::lerp(from, to, static_cast<double>(step) / static_cast<double>(steps)));
    }
  }
}

Color Gradient::operator()(double position) const {
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(positions_, position) - positions_.begin());
  if (next == 0) return colors_.front();
  if (next == colors_.size()) return colors_.back();
  const double from = positions_[next - 1];
  return blended(colors_[next - 1], colors_[next], (position - from) / (positions_[next] - from));
}

}  // namespace chaosmap
