// Compression and checksums for PNG, on ISA-L.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace chaosmap {

/// A zlib stream, made on OpenMP's threads. Its bytes do not depend on how many there are.
std::string zlib_compress(std::string_view bytes);

/// What a zlib stream holds, cut off after `max_bytes`; nothing if the stream is damaged.
std::optional<std::string> zlib_decompress(std::string_view stream, std::size_t max_bytes);

std::uint32_t crc32(std::string_view bytes);

/// A number as zlib and PNG store it.
std::string big_endian(std::uint32_t number);

}  // namespace chaosmap
