#include "features/section/spread.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace chaosmap {

std::vector<Start> spread_over(const Plane& window, std::int64_t count, bool steps_along_y,
                               const std::function<bool(const Start&)>& is_allowed) {
  // Steps of the golden section across the window leave no two starts near each other.
  const auto allowed_of_lattice = [&](std::int64_t size) {
    std::vector<Start> allowed;
    for (std::int64_t i = 0; i < size; ++i) {
      const auto index = static_cast<double>(i);
      const physics::F64x2 along((index + 0.5) / static_cast<double>(size) - 0.5);
      const physics::F64x2 across(std::remainder(index / std::numbers::phi, 1.0));
      Start start = steps_along_y ? window.at(across, along) : window.at(along, across);
      if (is_allowed(start)) allowed.push_back(std::move(start));
    }
    return allowed;
  };

  const std::int64_t largest = std::max<std::int64_t>(1 << 17, 8 * count);
  std::vector<Start> starts = allowed_of_lattice(count);
  for (std::int64_t size = count; std::ssize(starts) < count && size < largest;) {
    const std::int64_t enough = starts.empty() ? 4 * size : size * count / std::ssize(starts);
    size = std::min(enough + enough / 64 + 1, largest);
    starts = allowed_of_lattice(size);
  }

  const std::int64_t found = std::ssize(starts);
  if (found <= count) return starts;
  for (std::int64_t i = 0; i < count; ++i) starts[i] = starts[(2 * i + 1) * found / (2 * count)];
  starts.resize(count);
  return starts;
}

}  // namespace chaosmap
