#pragma once

#include <span>

#include "features/bench/report.h"
#include "features/bench/timing.h"

namespace chaosmap::bench {

/// Has each back end compute each map of the built-in kernels in each precision, and one compiled
/// map, and compares the bits.
Comparison compare_bits(std::span<Backend* const> backends, int side, Progress& progress);

/// Adds to `comparison` whether two back ends that ran one plan got the same bits.
void compare(const TimedPlan& a, const TimedPlan& b, Comparison& comparison);

}  // namespace chaosmap::bench
