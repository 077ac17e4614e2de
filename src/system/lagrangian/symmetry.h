#pragma once

#include "system/lagrangian/equations.h"

namespace chaosmap::lagrangian {

/// Whether negating every coordinate and rate negates the whole motion, to the last bit, and takes
/// each sample of the plane to the one across its centre.
bool is_mirror_symmetric(const Equations& equations, const Plane& plane);

}  // namespace chaosmap::lagrangian
