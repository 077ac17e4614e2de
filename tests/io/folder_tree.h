#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "support/scratch.h"

namespace chaosmap::test {

/// The contents of files by their relative paths. A folder's are empty.
using Tree = std::map<std::string, std::string>;

inline Tree tree_of(const std::filesystem::path& folder) {
  Tree tree;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    tree[entry.path().lexically_relative(folder)] = entry.is_directory() ? "" : contents(entry);
  }
  return tree;
}

}  // namespace chaosmap::test
