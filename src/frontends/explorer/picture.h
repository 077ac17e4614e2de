// The PNG that `render` makes of a view, sent as it is made.
#pragma once

#include <cstdint>

#include "frontends/explorer/tile_provider.h"

namespace chaosmap::explorer {

constexpr std::int64_t most_saved_side = 1 << 17;  ///< In samples.

/// The size of an annotated picture depends on its key, and so on all of its map. Until that is
/// known the map waits in memory, since the explorer writes no file.
constexpr std::int64_t most_annotated_pixels = 1 << 25;

/// Throws InvalidSetting past those limits.
void check_picture_size(const Recipe& recipe);

/// Its jobs are no larger than a tile, and take turns with those of the view on the screen.
/// `Progress` ends at the view's samples. Throws Interrupted.
void send_picture(TileProvider& tiles, const TiledView& view, Progress& progress, const Send& send,
                  const Wanted& wanted);

}  // namespace chaosmap::explorer
