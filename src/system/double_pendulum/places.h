#pragma once

#include <vector>

#include "recipe/schema.h"

namespace chaosmap::double_pendulum {

/// The presets that are places in the flip map, from the widest window to the narrowest.
std::vector<Preset> places();

}  // namespace chaosmap::double_pendulum
