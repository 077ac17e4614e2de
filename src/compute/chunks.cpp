#include "compute/chunks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "base/parallel.h"

namespace chaosmap {
namespace {

/// Calls `work` in parallel for each chunk that has samples in the region.
void for_each_chunk(const Region& region, const std::function<void(ChunkIndex)>& work) {
  const ChunkIndex first{region.top / chunk_side, region.left / chunk_side};
  const std::int64_t rows = chunks_in(region.top + region.height) - first.row;
  const std::int64_t columns = chunks_in(region.left + region.width) - first.column;
  parallel_for(rows * columns, [&](std::int64_t i) {
    work({first.row + static_cast<std::int32_t>(i / columns),
          first.column + static_cast<std::int32_t>(i % columns)});
  });
}

}  // namespace

Region region_of(const Store& store, ChunkIndex first, std::int32_t rows, std::int32_t columns) {
  const std::int32_t left = first.column * chunk_side;
  const std::int32_t top = first.row * chunk_side;
  return {left, top, std::min(columns * chunk_side, store.header().width - left),
          std::min(rows * chunk_side, store.header().height - top)};
}

void read_tile(const Store& store, Tile& tile) {
  for_each_chunk(tile.region, [&](ChunkIndex index) {
    Tile part;
    if (std::optional<Chunk> chunk = store.read(index)) {
      part.region = region_of(store, index);
      part.values = std::move(chunk->values);
      part.status = std::move(chunk->status);
      part.confirmed = std::move(chunk->confirmed);
    } else {
      part.reset(region_of(store, index), store.header().has_confirmed);
      std::ranges::fill(part.values, NAN);
      std::ranges::fill(part.confirmed, 1);  // So that no sample is drawn dimmed.
    }
    tile.copy_from(part);
  });
}

void write_tile(Store& store, const Tile& tile) {
  for_each_chunk(tile.region, [&](ChunkIndex index) {
    Tile part(region_of(store, index), store.header().has_confirmed);
    part.copy_from(tile);
    store.write(index, {std::move(part.values), std::move(part.status), std::move(part.confirmed)});
  });
}

std::int32_t rows_to_read(const Store& store) {
  std::int32_t rows = chunk_side;
  while (rows > 1 && store.header().width > (1 << 22) / rows) rows /= 2;
  return rows;
}

}  // namespace chaosmap
