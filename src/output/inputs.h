// Keeps a command from writing over what it reads.
#pragma once

#include <filesystem>
#include <string_view>

namespace chaosmap {

struct Output {
  std::string_view setting;  ///< The setting that an error names.
  std::filesystem::path path;
  /// It is a map's picture or values. A PNG, a TIFF, a pyramid or a store of those carries the
  /// recipe, so it may take the place of an input of its own kind.
  bool is_a_map = false;
};

/// Throws InvalidSetting if the output, by any spelling or link, is the input or lies inside it.
/// The input is a file, a pyramid or a store.
void check_not_input(const Output& output, const std::filesystem::path& input);

}  // namespace chaosmap
