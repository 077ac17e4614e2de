#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "graphics/color.h"
#include "integrate/status.h"

namespace chaosmap {

class Recipe;

/// Colours for a map's values, and for the five kinds of pixel that have none.
struct Palette {
  std::string name;  ///< As a recipe has it.
  /// The colour at a position from 0, the scale's low end, to 1.
  std::function<Color(double position)> color_at;
  Color not_yet, never, failed;
  /// If positive, the ramp is this many bands, one for each decade of time from sqrt(l/g) on. The
  /// caller's range is then ignored, and later times count as not yet.
  int decades = 0;
  /// The middle of the ramp stands for zero, and each half for one sign.
  bool diverging = false;
  /// What doubtful samples fade into. It lies off the ramp, or some of them would not change.
  Rgb doubtful = rgb(0x707070);
  /// The gaps in an unfinished map: calmer than a failure, but like no result.
  Color not_computed = rgb(0x2a9d8f);
  /// The colour of each label of a map that has those, from 0. Without it, they share the ramp.
  std::function<Color(int index)> of_label;
  /// Where no start has the energy. It is as plain as an empty part of the page.
  Color forbidden = rgb(0xc4c6ca);
  bool cyclic = false;       ///< The ramp ends in the colour with which it begins.
  bool translucent = false;  ///< Some colour, be it one of the five, is not opaque.
  /// If it is set, the palette colours two numbers at once. Each goes from 0 to 1, the first from
  /// left to right and the second upwards.
  std::function<Color(double across, double up)> of_pair;

  Rgb ramp(double position) const { return to_rgb(color_at(position)); }

  /// The colour of a sample that has no value. NaN with the status `value` counts as a failure.
  const Color& without_value(Status status) const;

  /// Three quarters of the way to `doubtful`: plainly in doubt, yet the pattern shows through.
  Rgb dimmed(Rgb color) const {
    const auto fade = [](int from, int to) {
      return static_cast<std::uint8_t>((from + 3 * to) / 4);
    };
    return {fade(color.r, doubtful.r), fade(color.g, doubtful.g), fade(color.b, doubtful.b)};
  }
};

/// Those that have a name.
std::span<const Palette> palettes();

/// Throws InvalidSetting for an unknown name.
const Palette& find_palette(std::string_view name);

/// The palette that `text` stands for as a recipe's value of `palette`. Throws InvalidSetting.
Palette parse_palette(std::string_view text);

/// The same, with any colours that the recipe gives to samples without a value.
Palette palette_of(const Recipe& recipe, std::string_view text);

}  // namespace chaosmap
