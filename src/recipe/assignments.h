#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace chaosmap {

/// One `key = value` of a recipe file.
struct Assignment {
  std::string section;  ///< The innermost table that holds it. Both names are normalized.
  std::string key;
  /// A string's contents or a number's digits as typed, for the value or for each item of a list.
  /// It is empty for a list that holds lists or tables.
  std::vector<std::string> texts;
  bool is_list = false;
  std::size_t line = 0;
};

/// Reads a file's bytes as TOML or, failing that, as TOML the way people type it and editors save
/// it. The order is arbitrary. Throws BadInput that names `origin` and the line.
std::vector<Assignment> read_assignments(std::string_view bytes, std::string_view origin);

}  // namespace chaosmap
