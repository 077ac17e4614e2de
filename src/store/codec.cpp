#include "store/codec.h"

#include <crc.h>
#include <igzip_lib.h>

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

std::string gzip(std::span<const std::byte> bytes) {
  std::string workspace(ISAL_DEF_LVL3_DEFAULT, '\0');
  std::string packed(max_encoded_size(bytes.size()) - checksum_size, '\0');

  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->gzip_flag = IGZIP_GZIP;
  // Levels 1 and 2 hash the address of `stream`, so their output may differ from run to run.
  stream->level = 3;
  stream->level_buf = octets(workspace.data());
  stream->level_buf_size = workspace.size();
  stream->end_of_stream = 1;
  stream->next_in = octets(bytes.data());
  stream->avail_in = bytes.size();
  stream->next_out = octets(packed.data());
  stream->avail_out = packed.size();
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw std::runtime_error("deflate failed");
  packed.resize(stream->total_out);
  return packed;
}

bool gunzip(std::string_view packed, std::span<std::byte> bytes) {
  const auto state = std::make_unique<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_GZIP;
  state->next_in = octets(packed.data());
  state->avail_in = packed.size();
  state->next_out = octets(bytes.data());
  state->avail_out = bytes.size();
  return isal_inflate(state.get()) == ISAL_DECOMP_OK && state->block_state == ISAL_BLOCK_FINISH &&
         state->avail_out == 0;
}

}  // namespace

std::string encode_chunk(std::span<const std::byte> elements) {
  std::string file = gzip(elements);
  file += checksum(file);
  return file;
}

bool decode_chunk(std::string_view file, std::span<std::byte> elements) {
  if (file.size() < checksum_size) return false;
  const std::string_view packed = file.substr(0, file.size() - checksum_size);
  return file.ends_with(checksum(packed)) && gunzip(packed, elements);
}

}  // namespace chaosmap
