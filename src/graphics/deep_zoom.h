// A Deep Zoom pyramid, as OpenSeadragon reads it: NAME.dzi gives the size, and the tiles are
// NAME_files/LEVEL/COLUMN_ROW.png. The last level is the picture, each one before it is half as
// large, rounded up, and level 0 is a single pixel.
#pragma once

#include <filesystem>
#include <memory>

#include "base/output_folder.h"
#include "graphics/encoder.h"

namespace chaosmap {

/// Tiles reach into their neighbours, or a viewer that scales them shows seams. With that they are
/// 256 pixels a side, which suits a texture.
constexpr int pyramid_tile_size = 254;
constexpr int pyramid_overlap = 1;

/// NAME_files, for a path that ends in .dzi.
std::filesystem::path tile_folder(const std::filesystem::path& dzi);

/// The PNG that carries the pyramid's recipe: level 0's only tile.
std::filesystem::path recipe_tile(const std::filesystem::path& dzi);

/// Throws InvalidSetting if `folder` exists and is anything but a pyramid's tiles, which are all
/// that we may delete.
void check_replaceable(const std::filesystem::path& folder);

/// Holds one row of tiles for each level, and leaves both outputs for the caller to commit.
std::unique_ptr<Encoder> pyramid_encoder(OutputFile& dzi, OutputFolder& tiles,
                                         const PictureHeader& header);

}  // namespace chaosmap
