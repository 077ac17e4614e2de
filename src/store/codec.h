// Zarr's codecs `bytes`, `gzip` and `crc32c`, in that order, on ISA-L.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace chaosmap {

/// An upper bound on a chunk's file, which holds even if its elements do not compress.
constexpr std::size_t max_encoded_size(std::size_t bytes) { return bytes + bytes / 8 + 1024; }

/// A chunk's file, from its elements as they lie in memory. A `stamp` of up to 200 characters says
/// where it belongs. It becomes gzip's comment, which other readers skip.
std::string encode_chunk(std::span<const std::byte> elements, std::string_view stamp = "");

/// Whether `file` passes its checksum and has that stamp, which is far sooner known than its
/// elements.
bool is_sound_chunk(std::string_view file, std::string_view stamp);

/// Whether `file` is sound, and filled `elements` exactly.
[[nodiscard]] bool decode_chunk(std::string_view file, std::span<std::byte> elements,
                                std::string_view stamp = "");

}  // namespace chaosmap
