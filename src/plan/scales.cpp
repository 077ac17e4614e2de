#include "plan/scales.h"

#include <cmath>

#include "systems/double_pendulum/setup-inl.h"

namespace chaosmap {

Scales scales_of(const Setup& setup) {
  const Parameters p = physics::parameters_of<double>(setup);
  const double gravity = p.g / Parameters{}.g;
  const double length = (p.l1 + p.l2) / 2;
  const double rate = std::sqrt(gravity / length);
  // The lower arm carries the lower mass alone, so that sets the least tension and inertia.
  return {.length = length,
          .rate = rate,
          .force = p.m2 * gravity,
          .damping = p.m2 * p.l2 * p.l2 * rate};
}

}  // namespace chaosmap
