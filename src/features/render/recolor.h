// A new picture of stored values, with no integration.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "output/sink.h"

namespace chaosmap {

/// Whether `recolor` can change it: the picture's settings, and its size.
bool can_recolor(const Setting& setting);

/// `changes` has only such settings. Returns warnings. Throws BadInput before any work is done.
std::vector<std::string> recolor(const BandSource& source, const Recipe& changes,
                                 const std::filesystem::path& picture, Progress& progress);

}  // namespace chaosmap
