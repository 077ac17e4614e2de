#include "base/same_file.h"

#include <system_error>

#include "base/posix.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

/// Returns an empty path for a bad one. The error is reported later, when the file is opened.
fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(follow_links(path), ignored), ignored);
}

}  // namespace

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return fs::equivalent(a, b, absent) || (!resolved(a).empty() && resolved(a) == resolved(b));
}

bool lies_inside(const fs::path& path, const fs::path& folder) {
  std::error_code absent;
  for (fs::path above = resolved(path); above.has_relative_path();) {
    above = above.parent_path();
    if (fs::equivalent(above, folder, absent)) return true;
  }
  return false;
}

}  // namespace chaosmap
