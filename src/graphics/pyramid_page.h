// The page that shows a pyramid in a browser, straight from the disk. Its source is in viewer/.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "base/geometry.h"

namespace chaosmap {

/// NAME.html, for a path that ends in .dzi.
std::filesystem::path page_path(const std::filesystem::path& dzi);

/// Whether something that chaosmap did not write has the page's name, and so must be left alone.
bool has_foreign_page(const std::filesystem::path& dzi);

/// The whole page, which needs only the folder of tiles beside it.
std::string pyramid_page(const std::filesystem::path& dzi, Size size);

struct ViewerFile {
  std::string_view name, text;
};

/// The page and then its script. The build defines it.
std::span<const ViewerFile> viewer_files();

}  // namespace chaosmap
