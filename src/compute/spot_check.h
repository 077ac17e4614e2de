#pragma once

#include "compute/tile.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// Whether the chunk looks like that region of the plan's map: each value suits its status, and a
/// few samples of each kind, computed again on this thread, have the same bits. It is for stores
/// whose chunks have no stamps, and can miss a chunk that differs from the right one in few
/// samples.
bool passes_spot_check(const MapPlan& plan, const Region& region, const Band& chunk);

}  // namespace chaosmap
