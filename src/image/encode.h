#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "image/image.h"
#include "io/output_file.h"

namespace chaosmap {

enum class PictureFormat { png, jpeg, bmp, tga };

/// The format that the extension names, in any letter case. Throws InvalidSetting for any other.
PictureFormat picture_format(const std::filesystem::path& path);

/// Throws InvalidSetting for a size that the format or its encoder cannot hold.
void check_size(PictureFormat format, std::int64_t width, std::int64_t height);

/// Writes the whole picture, and leaves `file` for the caller to commit. Only a PNG carries the
/// recipe. The bytes do not depend on the number of OpenMP threads.
void write_picture(OutputFile& file, PictureFormat format, const Image& image,
                   std::string_view recipe);

}  // namespace chaosmap
