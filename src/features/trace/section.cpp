#include "features/trace/section.h"

#include <cmath>
#include <numbers>

namespace chaosmap {

std::optional<Point> section_crossing(const Moment& before, const Moment& after,
                                      const Coefficients& lagrangian) {
  const auto& from = before.pose.arms.upper;
  const auto& to = after.pose.arms.upper;
  if ((from.sin > 0) == (to.sin > 0) || to.cos < 0) return std::nullopt;

  // A straight line through the step is finer than a plot's pixels.
  const double share = from.sin / (from.sin - to.sin);
  const double phi = std::lerp(before.phi(), after.phi(), share);
  const double w1 = std::lerp(before.w1(), after.w1(), share);
  const double w2 = std::lerp(before.w2(), after.w2(), share);
  // With phi as the other coordinate, theta's momentum is the whole pendulum's about the pivot.
  const double coupling = lagrangian.B * std::cos(phi);
  if ((lagrangian.A + coupling) * w1 + (coupling + lagrangian.C) * w2 <= 0) return std::nullopt;
  return Point{std::remainder(phi, 2 * std::numbers::pi), w2 - w1};
}

}  // namespace chaosmap
