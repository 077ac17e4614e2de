#pragma once

#include <cstdint>
#include <string_view>

namespace chaosmap {

/// Throws BadInput, ending in `advice`, if so many bytes of results exceed the machine's memory.
/// The system might grant them, and then kill the process as they are filled.
void check_memory(std::int64_t bytes, std::string_view advice);

}  // namespace chaosmap
