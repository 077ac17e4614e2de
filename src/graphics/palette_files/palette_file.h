// Turns a palette's file into the colours that a recipe holds. Only a front end may call this, for
// what its own user typed: a recipe or a request to the explorer may come from a stranger.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace chaosmap {

/// The file that this value of the setting `palette` names, if it names one.
std::optional<std::filesystem::path> palette_path(std::string_view value);

/// The colours of that file, or else the value itself. Throws InvalidSetting.
std::string with_palette_file_read(std::string_view value);

}  // namespace chaosmap
