#pragma once

#include <filesystem>

#include "output/held_map.h"

namespace chaosmap {

/// Writes the picture, the .npy file or the store that `render` would, as the extension says. A
/// file appears whole or not at all, and a store of another map is refused. `Progress` ends at the
/// number of samples. Throws BadInput and Interrupted.
void save_map(const HeldMap& map, const std::filesystem::path& path, Progress& progress);

}  // namespace chaosmap
