// From the assignments under [system] to a table, and on to a schema. Refusals name `origin` and,
// where one is to blame, the line.
#pragma once

#include <span>
#include <string_view>

#include "recipe/assignments.h"
#include "recipe/schema.h"

namespace chaosmap {

/// Checks the table's shape, but none of its formulas. Throws BadInput.
SystemTable read_system_table(std::span<const Assignment> assignments, std::string_view origin);

/// It is `known` itself if that has the same table. Throws BadInput.
SharedSchema schema_from(std::span<const Assignment> assignments, std::string_view origin,
                         const SharedSchema& known);

}  // namespace chaosmap
