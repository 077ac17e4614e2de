// The one place where stb's libraries are compiled, with our deflate and CRC in place of theirs.

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <string>

#include "image/deflate.h"

namespace {

std::string_view view(const unsigned char* bytes, int size) {
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

/// stb frees the result, and takes null for a failure. An exception would leak its buffers.
unsigned char* compress_for_stb(const unsigned char* bytes, int size, int* compressed_size) try {
  const std::string stream = chaosmap::zlib_compress(view(bytes, size));
  auto* copy = static_cast<unsigned char*>(std::malloc(stream.size()));
  if (copy) std::ranges::copy(stream, copy);
  *compressed_size = static_cast<int>(stream.size());
  return copy;
} catch (const std::exception&) {
  return nullptr;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS(bytes, size, compressed_size, quality) \
  compress_for_stb(bytes, size, compressed_size)
#define STBIW_CRC32(bytes, size) chaosmap::crc32(view(bytes, size))
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
