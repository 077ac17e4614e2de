#pragma once

#include <string>
#include <string_view>

#include "graphics/deflate.h"

namespace chaosmap {

inline std::string zlib_compress(std::string_view bytes) {
  std::string stream;
  ZlibWriter writer([&](std::string_view piece) { stream += piece; });
  writer.write(bytes);
  writer.finish();
  return stream;
}

}  // namespace chaosmap
