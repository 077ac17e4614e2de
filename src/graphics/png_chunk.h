#pragma once

#include <string>
#include <string_view>

#include "base/deflate.h"

namespace chaosmap {

/// A PNG is this, and then chunks.
constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

inline std::string png_chunk(std::string_view type, std::string_view data) {
  std::string chunk = big_endian(data.size());
  chunk.reserve(data.size() + 12);
  chunk.append(type).append(data);
  chunk += big_endian(crc32(std::string_view(chunk).substr(4)));
  return chunk;
}

}  // namespace chaosmap
