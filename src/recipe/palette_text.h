// Colours and palettes as a recipe spells them. What they look like is for graphics/ to say.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.h"

namespace chaosmap {

/// Red, green and blue in sRGB, and then opacity.
using Rgba = std::array<std::uint8_t, 4>;

/// After a palette of any kind, this reverses it.
inline constexpr std::string_view reversed_suffix = "_r";

inline constexpr std::size_t max_listed_colors = 4096;

/// A picture of this size, with its opacity, fills four fifths of the largest recipe.
inline constexpr int max_palette_side = 320;

/// `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, the last two with or without the `#`; a common name
/// of CSS; or `transparent`.
std::optional<Rgba> color_in(std::string_view text);

/// The same, but it throws BadValue.
Rgba parse_color(std::string_view text);
std::string format_color(Rgba color);

struct ListedColor {
  Rgba color;
  std::optional<double> position;  ///< From 0 to 1, and never less than an earlier one.
};
using ColorList = std::vector<ListedColor>;

/// Colours with commas between them, each of which may have a position: `#c82800@0.3` or
/// `#c82800 30%`. Throws BadValue.
ColorList parse_color_list(std::string_view text);
std::string format_color_list(const ColorList& list);

struct PalettePicture {
  Size size;
  std::vector<Rgba> pixels;  ///< Row 0 is the top.
};

/// `picture:WxH:` and then the pixels in hexadecimal. They are not compressed, so that no image
/// decoder has to read a stranger's recipe. Throws BadValue.
PalettePicture parse_palette_picture(std::string_view text);
std::string format_palette_picture(const PalettePicture& picture);

enum class PaletteForm { name, list, picture, path };

struct PaletteText {
  PaletteForm form;
  std::string_view body;  ///< Without any `reversed_suffix`.
  bool is_reversed;

  /// Tells the form by its look, and checks nothing.
  explicit PaletteText(std::string_view text);
};

/// A list or a picture as a recipe holds it, which is already reversed. Throws BadValue, as it
/// does for a path.
std::string canonical_colors(const PaletteText& text);

}  // namespace chaosmap
