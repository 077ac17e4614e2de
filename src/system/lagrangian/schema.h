#pragma once

#include "recipe/schema.h"
#include "recipe/system_table.h"

namespace chaosmap::lagrangian {

/// The settings of a [system] table. Each coordinate, rate, momentum and parameter NAME is the
/// quantity `set.NAME`. Throws BadInput, as a Definition does.
SharedSchema schema_for(SystemTable table);

}  // namespace chaosmap::lagrangian
