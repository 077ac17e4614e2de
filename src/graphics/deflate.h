// Compression and checksums for PNG, on ISA-L.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace chaosmap {

using ByteSink = std::function<void(std::string_view bytes)>;

/// Makes a zlib stream on OpenMP's threads, and hands it over in pieces of up to about half a MiB.
/// They depend neither on the number of threads nor on how the input was divided.
class ZlibWriter {
 public:
  explicit ZlibWriter(ByteSink take) : take_(std::move(take)) {}

  void write(std::string_view bytes);
  void finish();

 private:
  void compress_pending(bool last);

  ByteSink take_;
  std::string pending_;
  std::uint32_t adler_ = 1;  ///< The checksum of the input so far.
  bool started_ = false;
};

/// What a zlib stream holds, cut off after `max_bytes`; nothing if the stream is damaged.
std::optional<std::string> zlib_decompress(std::string_view stream, std::size_t max_bytes);

std::uint32_t crc32(std::string_view bytes);

/// A number as zlib and PNG store it.
std::string big_endian(std::uint32_t number);

}  // namespace chaosmap
