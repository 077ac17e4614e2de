// The motion of a pixel's pendulum and its neighbours, for the page to play.
#pragma once

#include <string>

#include "explorer/exchange.h"
#include "trace/trace_plan.h"

namespace chaosmap::explorer {

constexpr int neighbours = 12;
constexpr double longest_swing = 120;  ///< In seconds.

/// As JSON. `cpu` runs on the caller's thread, so that a click never waits for tiles. Throws
/// Interrupted.
std::string swing_of(TracePlan plan, Backend& cpu, const Wanted& wanted);

}  // namespace chaosmap::explorer
