#pragma once

#include <optional>

#include "features/trace/trajectory.h"

namespace chaosmap {

/// The point (phi, beta) of the Poincaré section between two moments a step apart, if there is one:
/// where theta passes a multiple of 2 pi with its conjugate momentum positive.
std::optional<Point> section_crossing(const Moment& before, const Moment& after,
                                      const Coefficients& lagrangian);

}  // namespace chaosmap
