#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace chaosmap {

/// One `key = value` of a recipe file.
struct Assignment {
  /// A part of one item of a list: a key of a table, or with no key, the whole item.
  struct Field {
    std::string key;
    std::vector<std::string> texts;
    bool is_list = false;
  };

  std::string section;  ///< The innermost table that holds it. Both names are normalized.
  std::string key;
  /// A string's contents or a number's digits as typed, for the value or for each item of a list.
  /// It is empty for a list that holds lists or tables.
  std::vector<std::string> texts;
  bool is_list = false;
  std::size_t line = 0, column = 0;
  /// The tables that hold it and then its key, as they were typed.
  std::vector<std::string> path;
  std::vector<std::vector<Field>> items;  ///< Of a list.
};

/// Reads a file's bytes as TOML or, failing that, as TOML the way people type it and editors save
/// it. They are in the file's order. Throws BadInput that names `origin` and the line.
std::vector<Assignment> read_assignments(std::string_view bytes, std::string_view origin);

/// Runs `read`, and puts the file and the line before any refusal of its.
void at_line(std::string_view origin, std::size_t line, const std::function<void()>& read);

/// The assignment's key as it was typed, without the first so many tables of its path.
std::string name_after(const Assignment& assignment, std::size_t tables);

}  // namespace chaosmap
