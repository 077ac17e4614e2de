#pragma once

#include <span>
#include <string_view>

#include "graphics/color.h"

namespace chaosmap {

/// Colours for a map's values, and for the five kinds of pixel that have none.
struct Palette {
  std::string_view name;
  /// The colour at a position from 0, the scale's low end, to 1.
  Rgb (*ramp)(double position);
  Rgb not_yet, never, failed;
  /// If positive, the ramp is this many bands, one for each decade of time from sqrt(l/g) on. The
  /// caller's range is then ignored, and later times count as not yet.
  int decades = 0;
  /// The middle of the ramp stands for zero, and each half for one sign.
  bool diverging = false;
  /// What doubtful samples fade into. It lies off the ramp, or some of them would not change.
  Rgb veil = rgb(0x707070);
  /// The gaps in an unfinished map: calmer than a failure, but like no result.
  Rgb not_computed = rgb(0x2a9d8f);
  /// The colour of each label of a map that has those, from 0. Without it, they share the ramp.
  Rgb (*of_label)(int index) = nullptr;
  /// Where no start has the energy. It is as plain as an empty part of the page.
  Rgb forbidden = rgb(0xc4c6ca);

  /// Three quarters of the way to the veil: plainly in doubt, yet the pattern shows through.
  Rgb dimmed(Rgb color) const {
    const auto fade = [](int from, int to) {
      return static_cast<std::uint8_t>((from + 3 * to) / 4);
    };
    return {fade(color.r, veil.r), fade(color.g, veil.g), fade(color.b, veil.b)};
  }
};

/// ember, magma, inferno, viridis, cividis, gray, classic, frostfire, prism and mosaic.
std::span<const Palette> palettes();

/// Throws InvalidSetting for an unknown name.
const Palette& find_palette(std::string_view name);

}  // namespace chaosmap
