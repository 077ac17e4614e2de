// A held map's picture, in memory too. Each function throws Interrupted.
#pragma once

#include <string>

#include "graphics/image.h"
#include "output/held_map.h"

namespace chaosmap {

/// Without margins, and shrunk if a side would have more pixels than `longest_side`.
Image picture_of(const HeldMap& map, int longest_side, Progress& progress);

/// That picture with any margins and the recipe. Unless it is shrunk, these are the bytes of the
/// file that `render` writes.
std::string png_of(const HeldMap& map, int longest_side, Progress& progress);

}  // namespace chaosmap
