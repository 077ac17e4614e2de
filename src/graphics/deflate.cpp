#include "graphics/deflate.h"

#include <crc.h>
#include <igzip_lib.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

#include "base/parallel.h"

namespace chaosmap {
namespace {

/// Large against deflate's window of 32 KiB, which each piece starts without.
constexpr std::size_t piece_size = std::size_t{1} << 19;

/// ISA-L only reads its input, but does not say so.
std::uint8_t* input(std::string_view bytes) {
  return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
}

std::uint8_t* output(std::string& bytes) { return reinterpret_cast<std::uint8_t*>(bytes.data()); }

/// Deflate blocks that end on a byte's edge and refer to nothing earlier, so pieces can be joined.
std::string deflate_piece(std::string_view piece, bool last) {
  std::vector<std::uint8_t> workspace(ISAL_DEF_LVL3_DEFAULT);
  std::string blocks(piece.size() + 1024, '\0');  // At worst it is stored, under a few headers.

  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  // Levels 1 and 2 hash the address of `stream`, so their output may differ from run to run.
  stream->level = 3;
  stream->level_buf = workspace.data();
  stream->level_buf_size = workspace.size();
  stream->flush = last ? NO_FLUSH : FULL_FLUSH;
  stream->end_of_stream = last ? 1 : 0;
  stream->next_in = input(piece);
  stream->avail_in = piece.size();
  stream->next_out = output(blocks);
  stream->avail_out = blocks.size();
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw std::runtime_error("deflate failed");
  return blocks.substr(0, stream->total_out);
}

/// Several pieces for each thread, since their cost varies, but no more than 32 MiB.
std::size_t batch_size() { return std::min(4 * team_threads(), 64) * piece_size; }

}  // namespace

void ZlibWriter::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, piece_size - pending_.size() % piece_size);
    pending_ += part;
    bytes.remove_prefix(part.size());
    if (pending_.size() % piece_size == 0 && pending_.size() >= batch_size()) {
      compress_pending(/*last=*/false);
    }
  }
}

void ZlibWriter::finish() { compress_pending(/*last=*/true); }

/// Every piece but the stream's last is full, so that one may be empty.
void ZlibWriter::compress_pending(bool last) {
  std::vector<std::string> pieces(pending_.size() / piece_size + (last ? 1 : 0));
  parallel_for(std::ssize(pieces), [&](std::size_t i) {
    const std::string_view piece = std::string_view(pending_).substr(i * piece_size, piece_size);
    pieces[i] = deflate_piece(piece, piece.size() < piece_size);
  });
  adler_ = isal_adler32(adler_, input(pending_), pending_.size());
  pending_.clear();

  // The header says: deflate with a window of 32 KiB, tuned for speed.
  if (!std::exchange(started_, true)) pieces.front().insert(0, "\x78\x01");
  if (last) pieces.back() += big_endian(adler_);
  for (const std::string& piece : pieces) take_(piece);
}

std::optional<std::string> zlib_decompress(std::string_view stream, std::size_t max_bytes) {
  const auto state = std::make_unique<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_ZLIB;
  state->next_in = input(stream);
  state->avail_in = stream.size();

  std::string bytes;
  std::string piece(piece_size, '\0');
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

std::uint32_t crc32(std::string_view bytes) {
  return crc32_gzip_refl(0, input(bytes), bytes.size());
}

std::string big_endian(std::uint32_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

}  // namespace chaosmap
