// The sizes that are natural to a pendulum, for the rules that must not depend on its units.
#pragma once

#include "systems/double_pendulum/setup.h"

namespace chaosmap {

/// In SI units. Each is 1 for the default pendulum, and scales as its dimension says.
struct Scales {
  double length = 1, rate = 1, force = 1, damping = 1;
};

/// Without gravity, all but the length are 0.
Scales scales_of(const Setup& setup);

}  // namespace chaosmap
