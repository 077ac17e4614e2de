#include "base/deflate.h"

#include <crc.h>
#include <igzip_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

namespace chaosmap {
namespace {

/// ISA-L only reads its input, but does not say so.
std::uint8_t* input(std::string_view bytes) {
  return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
}

std::uint8_t* output(std::string& bytes) { return reinterpret_cast<std::uint8_t*>(bytes.data()); }

}  // namespace

std::string deflate_piece(std::string_view bytes) {
  if (bytes.empty()) return {};

  // A stream with no history hashes its own address in ISA-L 2.30, so its output would differ from
  // run to run. The first byte therefore goes into a stored block, and serves as the dictionary.
  std::string blocks{0, 1, 0, ~1, ~0, bytes.front()};
  const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  isal_deflate_init(stream.get());
  stream->level = 2;  // Level 3 takes three times as long, for files that are no smaller.
  stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
  const auto workspace =
      std::make_unique_for_overwrite<std::array<std::uint8_t, ISAL_DEF_LVL2_DEFAULT>>();
  stream->level_buf = workspace->data();
  stream->flush = FULL_FLUSH;
  stream->next_in = input(bytes.substr(1));
  stream->avail_in = bytes.size() - 1;

  std::array<std::uint8_t, 1 << 16> out;
  bool sound = isal_deflate_set_dict(stream.get(), input(bytes), 1) == COMP_OK;
  do {
    stream->next_out = out.data();
    stream->avail_out = out.size();
    sound = sound && isal_deflate(stream.get()) == COMP_OK;
    if (!sound) throw std::runtime_error("deflate failed");
    blocks.append(reinterpret_cast<const char*>(out.data()), out.size() - stream->avail_out);
  } while (stream->avail_out == 0);
  return blocks;
}

std::string zlib_ending(std::uint32_t adler) {
  return std::string(last_deflate_block) + big_endian(adler);
}

std::optional<std::string> zlib_decompress(std::string_view stream, std::size_t max_bytes) {
  const auto state = std::make_unique<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_ZLIB;
  state->next_in = input(stream);
  state->avail_in = stream.size();

  std::string bytes;
  std::string piece(1 << 19, '\0');
  while (state->block_state != ISAL_BLOCK_FINISH && bytes.size() < max_bytes) {
    state->next_out = output(piece);
    state->avail_out = piece.size();
    if (isal_inflate(state.get()) != ISAL_DECOMP_OK) return std::nullopt;
    const bool ran_dry = state->avail_out > 0 && state->block_state != ISAL_BLOCK_FINISH;
    if (ran_dry) return std::nullopt;
    bytes.append(piece, 0, std::min(piece.size() - state->avail_out, max_bytes - bytes.size()));
  }
  return bytes;
}

std::uint32_t adler32(std::string_view bytes) {
  return isal_adler32(1, input(bytes), bytes.size());
}

/// The low half is 1 plus the sum of the bytes, and the high half the sum of the low one's values
/// after each byte. So each of the second run's values grows by the sum of the first run's bytes.
std::uint32_t adler32_of_both(std::uint32_t first, std::uint32_t second,
                              std::size_t second_length) {
  constexpr std::uint64_t modulus = 65521;
  const std::uint64_t sum_of_first = (first & 0xffff) + modulus - 1;
  const std::uint64_t low = (second & 0xffff) + sum_of_first;
  const std::uint64_t high =
      (first >> 16) + (second >> 16) + second_length % modulus * sum_of_first;
  return high % modulus << 16 | low % modulus;
}

std::uint32_t crc32(std::string_view bytes) {
  return crc32_gzip_refl(0, input(bytes), bytes.size());
}

std::string big_endian(std::uint32_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

}  // namespace chaosmap
