// Palettes of a user's own colours. Their names are left empty.
#pragma once

#include "graphics/palette.h"
#include "recipe/palette_text.h"

namespace chaosmap {

Palette listed_palette(const ColorList& list);

/// It colours pairs of numbers by looking them up in the picture.
Palette pictured_palette(const PalettePicture& picture);

}  // namespace chaosmap
