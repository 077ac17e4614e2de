#include "store/codec.h"
#include "base/deflate.h"

#include <crc.h>
#include <igzip_lib.h>

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>

namespace chaosmap {
namespace {

static_assert(std::endian::native == std::endian::little,
              "elements and checksums are stored as they lie in memory");

constexpr std::size_t checksum_size = sizeof(std::uint32_t);

/// ISA-L takes this type even for what it only reads.
std::uint8_t* octets(const void* bytes) {
  return static_cast<std::uint8_t*>(const_cast<void*>(bytes));
}

std::string little_endian(std::uint32_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

std::string checksum(std::string_view bytes) {
  // ISA-L leaves both of CRC-32C's inversions to its caller.
  return little_endian(~crc32_iscsi(octets(bytes.data()), static_cast<int>(bytes.size()), ~0U));
}

std::string gzip_header(std::string comment) {
  isal_gzip_header header{};
  isal_gzip_header_init(&header);
  header.comment = comment.empty() ? nullptr : comment.data();
  header.comment_buf_len = comment.size() + 1;

  std::array<char, 256> bytes{};
  const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  isal_deflate_init(stream.get());
  stream->next_out = octets(bytes.data());
  stream->avail_out = bytes.size();
  if (isal_write_gzip_header(stream.get(), &header) != 0)
    throw std::logic_error("too long a stamp");
  return {bytes.data(), stream->total_out};
}

std::string gzip(std::span<const std::byte> elements, std::string comment) {
  const std::string_view bytes(reinterpret_cast<const char*>(elements.data()), elements.size());
  std::string packed = gzip_header(std::move(comment)) + deflate_piece(bytes);
  packed += last_deflate_block;
  return std::move(packed) + little_endian(crc32(bytes)) + little_endian(bytes.size());
}

std::unique_ptr<inflate_state> inflater_of(std::string_view packed) {
  auto state = std::make_unique<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_GZIP;
  state->next_in = octets(packed.data());
  state->avail_in = packed.size();
  return state;
}

bool has_comment(std::string_view packed, std::string_view comment) {
  std::array<char, 256> found{};
  isal_gzip_header header{};
  isal_gzip_header_init(&header);
  header.comment = found.data();
  header.comment_buf_len = found.size() - 1;
  return isal_read_gzip_header(inflater_of(packed).get(), &header) == ISAL_DECOMP_OK &&
         found.data() == comment;
}

bool gunzip(std::string_view packed, std::span<std::byte> bytes) {
  const auto state = inflater_of(packed);
  state->next_out = octets(bytes.data());
  state->avail_out = bytes.size();
  return isal_inflate(state.get()) == ISAL_DECOMP_OK && state->block_state == ISAL_BLOCK_FINISH &&
         state->avail_out == 0;
}

}  // namespace

std::string encode_chunk(std::span<const std::byte> elements, std::string_view stamp) {
  std::string file = gzip(elements, std::string(stamp));
  file += checksum(file);
  return file;
}

bool is_sound_chunk(std::string_view file, std::string_view stamp) {
  if (file.size() < checksum_size) return false;
  const std::string_view packed = file.substr(0, file.size() - checksum_size);
  return file.ends_with(checksum(packed)) && has_comment(packed, stamp);
}

bool decode_chunk(std::string_view file, std::span<std::byte> elements, std::string_view stamp) {
  return is_sound_chunk(file, stamp) &&
         gunzip(file.substr(0, file.size() - checksum_size), elements);
}

}  // namespace chaosmap
