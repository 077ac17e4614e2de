// The files of page/, which cmake/Embed.cmake builds into the program.
#pragma once

#include <span>
#include <string_view>

namespace chaosmap::explorer {

struct PageFile {
  std::string_view name, bytes;
};

std::span<const PageFile> page_files();

}  // namespace chaosmap::explorer
