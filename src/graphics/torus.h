#pragma once

#include "graphics/color.h"

namespace chaosmap {

/// A colour for two angles, each given as a share of the way from -pi to pi. It has no seam in
/// either, and the middle, where a pendulum hangs, is a deep indigo.
Color torus(double across, double up);

}  // namespace chaosmap
