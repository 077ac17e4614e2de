// The readers of each kind of palette file. They take its bytes, and throw BadInput.
#pragma once

#include <string_view>

#include "recipe/palette_text.h"

namespace chaosmap::palette_files {

/// Fractint's .map.
ColorList read_fractint_map(std::string_view bytes);

/// GIMP's .ggr, as enough colours for their blends in Oklab to follow GIMP's own.
ColorList read_gimp_gradient(std::string_view bytes);

/// CSV, or columns with blanks between them.
ColorList read_color_table(std::string_view bytes);

/// A PNG or a JPEG, shrunk until a recipe can hold it.
PalettePicture read_picture(std::string_view bytes);

}  // namespace chaosmap::palette_files
