#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

#include "base/output_file.h"
#include "graphics/encoder.h"
#include "graphics/image.h"

namespace chaosmap {

/// All are single files but dzi, a Deep Zoom pyramid. An SVG is a drawing around a PNG.
enum class PictureFormat { png, tiff, jpeg, bmp, tga, dzi, svg };

/// The format that the extension names, in any letter case. Throws InvalidSetting for any other.
PictureFormat picture_format(const std::filesystem::path& path);

/// Throws InvalidSetting for a size that the format or its encoder cannot hold.
void check_size(PictureFormat format, std::int64_t width, std::int64_t height);

/// Throws InvalidSetting for pixels that the format cannot hold.
void check_pixels(const std::filesystem::path& path, PixelFormat pixels);

/// For a format that is a single file of pixels, which is left for the caller to commit. Only a PNG
/// and a TIFF carry the recipe.
std::unique_ptr<Encoder> file_encoder(OutputFile& file, PictureFormat format,
                                      const PictureHeader& header);

/// Passes a whole image through `file_encoder`.
void write_picture(OutputFile& file, PictureFormat format, const Image& image,
                   std::string_view recipe);

}  // namespace chaosmap
