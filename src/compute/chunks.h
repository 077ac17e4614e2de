// A store's chunks as tiles of a map.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "compute/tile.h"
#include "store/store.h"

namespace chaosmap {

/// How many chunks it takes to cover so many samples.
constexpr std::int32_t chunks_in(std::int32_t samples) {
  return (samples + chunk_side - 1) / chunk_side;
}

/// The samples of so many rows and columns of chunks, from `first` on.
Region region_of(const StoreHeader& store, ChunkIndex first, std::int32_t rows = 1,
                 std::int32_t columns = 1);

inline Band band_of(const Chunk& chunk) {
  return {chunk.values, chunk.status, chunk.confirmed,
          static_cast<int>(chunk.values.size() / chunk.status.size())};
}

/// Fills any region. Where a chunk is missing, damaged or fails the test, its samples are NaN and
/// not computed. A tile of one channel gets a store's labels without their times.
void read_tile(const Store& store, Tile& tile,
               const std::function<bool(const Region&, const Band& chunk)>& test = {});

/// For a tile that is made of whole chunks.
void write_tile(Store& store, const Tile& tile);

/// The same in two stages, of which the first needs no store: the files of each chunk in turn.
std::vector<std::string> chunk_files(const StoreHeader& store, const Tile& tile);
void write_chunk_files(Store& store, const Region& region, std::span<const std::string> files);

/// How many whole rows to read at a time: a row of chunks, or of a very wide map a part of one,
/// which decodes each chunk again.
std::int32_t rows_to_read(const Store& store);

}  // namespace chaosmap
