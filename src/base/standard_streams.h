// A process may start with descriptor 0, 1 or 2 closed, as after `2>&-`. The next file to be opened
// would get that number, and with it all that is printed.
#pragma once

#include <filesystem>

namespace chaosmap {

/// Gives each of the three that is closed a placeholder, which fails every read and write as a
/// closed descriptor does, and which no child inherits. The library cannot know what its host has
/// closed since, so it calls this whenever it is about to open something for writing.
void reserve_standard_descriptors();

/// Whether the path leads to a placeholder, as /dev/stdout may. Opening it would open /dev/null.
bool names_a_closed_stream(const std::filesystem::path& path);

}  // namespace chaosmap
