#pragma once

#include <span>
#include <string_view>

#include "image/color.h"

namespace chaosmap {

/// Colours for a map's values, and for the three kinds of pixel that have none.
struct Palette {
  std::string_view name;
  /// The colour at a position from 0, the scale's low end, to 1.
  Rgb (*ramp)(double position);
  Rgb not_yet, never, failed;
  /// If positive, the ramp is this many bands, one for each decade of time from sqrt(l/g) on. The
  /// caller's range is then ignored, and later times count as not yet.
  int decades = 0;
};

/// ember, magma, inferno, viridis, cividis, gray and classic.
std::span<const Palette> palettes();

/// Throws InvalidSetting for an unknown name.
const Palette& find_palette(std::string_view name);

}  // namespace chaosmap
