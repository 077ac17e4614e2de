#include "store/codec.h"

#include <crc.h>
#include <igzip_lib.h>

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <stdexcept>

namespace chaosmap {
namespace {

static_assert(std::endian::native == std::endian::little,
              "elements and checksums are stored as they lie in memory");

constexpr std::size_t checksum_size = sizeof(std::uint32_t);

/// ISA-L takes this type even for what it only reads.
std::uint8_t* octets(const void* bytes) {
  return static_cast<std::uint8_t*>(const_cast<void*>(bytes));
}

std::string checksum(std::string_view bytes) {
  // ISA-L leaves both of CRC-32C's inversions to its caller.
  const std::uint32_t crc = ~crc32_iscsi(octets(bytes.data()), static_cast<int>(bytes.size()), ~0U);
  return {reinterpret_cast<const char*>(&crc), checksum_size};
}

std::string gzip(std::span<const std::byte> bytes, std::string comment) {
  std::string workspace(ISAL_DEF_LVL3_DEFAULT, '\0');
  std::string packed(max_encoded_size(bytes.size()) - checksum_size, '\0');

  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->gzip_flag = IGZIP_GZIP_NO_HDR;
  // Levels 1 and 2 hash the address of `stream`, so their output may differ from run to run.
  stream->level = 3;
  stream->level_buf = octets(workspace.data());
  stream->level_buf_size = workspace.size();
  stream->end_of_stream = 1;
  stream->next_in = octets(bytes.data());
  stream->avail_in = bytes.size();
  stream->next_out = octets(packed.data());
  stream->avail_out = packed.size();

  isal_gzip_header header{};
  isal_gzip_header_init(&header);
  header.comment = comment.empty() ? nullptr : comment.data();
  header.comment_buf_len = comment.size() + 1;
  if (isal_write_gzip_header(stream.get(), &header) != 0 ||
      isal_deflate_stateless(stream.get()) != COMP_OK) {
    throw std::runtime_error("deflate failed");
  }
  packed.resize(stream->total_out);
  return packed;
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
