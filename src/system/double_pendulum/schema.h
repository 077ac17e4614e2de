#pragma once

#include "recipe/schema.h"

namespace chaosmap {

/// The built-in system, which a recipe is for unless it names another.
const SharedSchema& double_pendulum_schema();

}  // namespace chaosmap
