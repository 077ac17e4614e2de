#pragma once

#include <filesystem>
#include <string>

#include "recipe/text.h"

namespace chaosmap {

/// In lower case, and whether or not a folder's name ends in a slash.
inline std::string extension_of(const std::filesystem::path& path) {
  return normalized((path.has_filename() ? path : path.parent_path()).extension().string());
}

}  // namespace chaosmap
