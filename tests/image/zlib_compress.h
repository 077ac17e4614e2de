#pragma once

#include <string>
#include <string_view>

#include "base/deflate.h"

namespace chaosmap {

inline std::string zlib_compress(std::string_view bytes) {
  return std::string(zlib_header) + deflate_piece(bytes) + zlib_ending(adler32(bytes));
}

}  // namespace chaosmap
