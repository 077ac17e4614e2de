#pragma once

#include <vector>

#include "recipe/schema.h"

namespace chaosmap::double_pendulum {

/// The presets that are places in the flip map, from the widest window to the narrowest.
std::vector<Preset> places();

/// Other kinds of view, which would take a newcomer several settings to reach.
std::vector<Preset> example_views();

}  // namespace chaosmap::double_pendulum
