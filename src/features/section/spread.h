#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "system/start.h"

namespace chaosmap {

/// So many starts, spread evenly over the part of the window that `is_allowed`. Their places along
/// x, or along y if `steps_along_y`, rise in equal steps. There are fewer only if that part is
/// tiny.
std::vector<Start> spread_over(const Plane& window, std::int64_t count, bool steps_along_y,
                               const std::function<bool(const Start&)>& is_allowed);

}  // namespace chaosmap
