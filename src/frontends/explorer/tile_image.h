// A tile's pixels, as `render` paints them.
#pragma once

#include <string>

#include "frontends/explorer/tile_provider.h"

namespace chaosmap::explorer {

/// RGBA in 8 bits, row by row. `pixels` is a region of the view's picture, in which each pixel has
/// so many `samples` a side. Throws Interrupted.
std::string tile_image(TileProvider& tiles, const TiledView& view, const Region& pixels,
                       int samples, const Wanted& wanted);

}  // namespace chaosmap::explorer
