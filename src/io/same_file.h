#pragma once

#include <filesystem>
#include <system_error>

namespace chaosmap {

/// Whether writing to one would write to the other. Neither needs to exist.
inline bool same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;  // Opening the file will say what is wrong with it.
  const auto resolved = [&](const std::filesystem::path& path) {
    return weakly_canonical(absolute(path, ignored), ignored);
  };
  return resolved(a) == resolved(b);
}

}  // namespace chaosmap
