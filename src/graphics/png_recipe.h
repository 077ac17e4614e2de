// A PNG carries the recipe that made it in a text chunk with the keyword `chaosmap`.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "base/geometry.h"

namespace chaosmap {

/// Whether a file that starts with these bytes, 8 or more, is a PNG.
bool is_png(std::string_view first_bytes);

/// The whole chunk that carries `recipe`, to be put before the pixels.
std::string png_recipe_chunk(std::string_view recipe);

/// The recipe, as UTF-8, of the PNG whose first byte is next in `png`. The chunk may lie anywhere
/// and be of any of the three kinds of text, since optimisers move and recompress it. The pixels
/// are skipped without seeking, so a pipe will do.
///
/// Throws BadInput, naming `origin`, if the file is damaged or has no recipe within `max_bytes`.
std::string read_png_recipe(std::istream& png, std::string_view origin, std::size_t max_bytes);

/// Adds a line of ASCII that says where a PNG belongs, for one whose recipe does not.
void stamp_png(std::string& png, std::string_view stamp);

struct PngFacts {
  Size size;
  std::string recipe, stamp;  ///< Empty if it has none.
};

/// Returns nothing unless the bytes are a whole PNG that passes all its checksums.
std::optional<PngFacts> inspect_png(const std::string& png);

}  // namespace chaosmap
