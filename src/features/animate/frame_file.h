// The file of one frame in a folder, and how to tell it from any other.
#pragma once

#include <string>

#include "features/animate/film.h"

namespace chaosmap {

/// A PNG. A map's frame is known by the recipe that it carries.
/// Any other has a stamp of its film and its number.
std::string frame_file(const FilmInfo& film, int frame, const Frame& still);

/// Whether the bytes are a whole PNG that passes its checksums, and is that frame of that film.
bool is_frame_file(const FilmInfo& film, int frame, const std::string& png);

}  // namespace chaosmap
