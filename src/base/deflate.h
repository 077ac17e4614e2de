// Compression and checksums for PNGs and stores, on ISA-L.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace chaosmap {

using ByteSink = std::function<void(std::string_view bytes)>;

/// A zlib stream is this, any number of pieces from `deflate_piece`, and then `zlib_ending`. It
/// says: deflate with a window of 32 KiB, tuned for speed.
constexpr std::string_view zlib_header = "\x78\x01";

/// Deflate blocks that end on a byte's edge and refer to nothing earlier, so pieces can be joined.

std::string deflate_piece(std::string_view bytes);

/// An empty block in the fixed codes, which says that no more pieces follow.
constexpr std::string_view last_deflate_block{"\x03\0", 2};

/// `adler` is the checksum of all that was compressed.
std::string zlib_ending(std::uint32_t adler);

/// What a zlib stream holds, cut off after `max_bytes`; nothing if the stream is damaged.
std::optional<std::string> zlib_decompress(std::string_view stream, std::size_t max_bytes);

std::uint32_t adler32(std::string_view bytes);

/// The checksum of two runs of bytes, one after the other, from the checksum of each.
std::uint32_t adler32_of_both(std::uint32_t first, std::uint32_t second, std::size_t second_length);

std::uint32_t crc32(std::string_view bytes);

/// A number as zlib and PNG store it.
std::string big_endian(std::uint32_t number);

}  // namespace chaosmap
