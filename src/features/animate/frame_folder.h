#pragma once

#include "features/animate/frame_sink.h"

namespace chaosmap {

/// Numbered PNGs, each of which appears whole, beside a note of which film they are. The frames
/// that an earlier run of that film finished are kept, if they are still whole and in their places.
/// Throws InvalidSetting if the folder is another film's, or another run is writing to it.
std::unique_ptr<FrameSink> open_frame_folder(const std::filesystem::path& path,
                                             const FilmInfo& film);

/// Whether it holds frames of the first release, whose rules for `auto` the rest must then keep.
bool has_first_rules(const std::filesystem::path& path);

}  // namespace chaosmap
