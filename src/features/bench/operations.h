#pragma once

#include "integrate/experiment.h"

namespace chaosmap::bench {

/// The multiplications and fused multiply-adds in a step of the flip map, or else in a plain step,
/// counted by running the physics on a Real that counts.
int multiplies_per_step(MapKind map);

}  // namespace chaosmap::bench
