#pragma once

#include <filesystem>

namespace chaosmap {

/// Whether the two name one file or folder, by any spelling or link. Neither needs to exist.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Whether `path`, which need not exist, is anywhere below `folder`, by any spelling or link.
bool lies_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace chaosmap
