#pragma once

#include <optional>

#include "features/trace/trace_plan.h"

namespace chaosmap {

/// What the leading Lyapunov exponent tends to, in 1/s, for a pendulum with friction and no drive.
/// That comes to rest, where the linearised equations have constant coefficients. For any other
/// pendulum the limit is not known.
std::optional<double> exponent_at_rest(const TracePlan& plan);

}  // namespace chaosmap
