#pragma once

#include <vector>

#include "recipe/settings.h"

namespace chaosmap {

/// The rows of a schema that decide how a map looks, and none of its values.
std::vector<Setting> picture_settings();

}  // namespace chaosmap
