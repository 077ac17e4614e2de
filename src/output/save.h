// The files that take a map's values.
#pragma once

#include <filesystem>
#include <memory>

#include "output/held_map.h"
#include "output/sink.h"

namespace chaosmap {

/// For a .npy file, a table or a TIFF of floats, as the extension says. A store is the caller's to
/// handle first. Throws InvalidSetting for any other.
std::unique_ptr<BandSink> values_sink(const MapPlan& plan, const std::filesystem::path& path,
                                      bool verified);

/// Writes what `render --data` would, so a TIFF gets the values and not the picture.
void save_values(const HeldMap& map, const std::filesystem::path& path, Progress& progress);

}  // namespace chaosmap
