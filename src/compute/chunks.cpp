#include "compute/chunks.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/errors.h"
#include "base/parallel.h"

namespace chaosmap {
namespace {

/// Calls `work` in parallel for each chunk that has samples in the region, and gives it the
/// chunk's place among those.
void for_each_chunk(const Region& region,
                    const std::function<void(ChunkIndex, std::size_t)>& work) {
  const ChunkIndex first{region.top / chunk_side, region.left / chunk_side};
  const std::int64_t rows = chunks_in(region.top + region.height) - first.row;
  const std::int64_t columns = chunks_in(region.left + region.width) - first.column;
  parallel_for(rows * columns, [&](std::int64_t i) {
    work({first.row + static_cast<std::int32_t>(i / columns),
          first.column + static_cast<std::int32_t>(i % columns)},
         i);
  });
}

/// For a tile that holds the whole chunk.
ChunkView chunk_in(const Tile& tile, const Region& chunk) {
  const std::size_t stride = tile.region.width;
  const std::size_t first =
      (chunk.top - tile.region.top) * stride + (chunk.left - tile.region.left);
  const std::size_t count = (chunk.height - 1) * stride + chunk.width;
  const Band all = tile.band();
  return {all.values.subspan(first * all.channels, count * all.channels),
          all.status.subspan(first, count),
          all.confirmed.empty() ? all.confirmed : all.confirmed.subspan(first, count), stride};
}

}  // namespace

Region region_of(const StoreHeader& store, ChunkIndex first, std::int32_t rows,
                 std::int32_t columns) {
  const std::int32_t left = first.column * chunk_side;
  const std::int32_t top = first.row * chunk_side;
  return {left, top, std::min(columns * chunk_side, store.width - left),
          std::min(rows * chunk_side, store.height - top)};
}

void read_tile(const Store& store, Tile& tile,
               const std::function<bool(const Region&, const Band& chunk)>& test) {
  for_each_chunk(tile.region, [&](ChunkIndex index, std::size_t /*place*/) {
    const Region region = region_of(store.header(), index);
    std::optional<Chunk> chunk = store.read(index);
    if (!chunk || (test && !test(region, band_of(*chunk)))) {
      const std::size_t area = region.samples();
      chunk = {std::vector<double>(area * store.header().channels, NAN),
               std::vector(area, Status::not_computed),
               std::vector<std::uint8_t>(area, 1)};  // There is nothing to dim.
    }
    const Band band = band_of(*chunk);
    if (store.header().has_times && tile.channels == 1) {
      const std::vector<double> labels = first_channel(band);
      tile.copy_from(band.with_values(labels), region);
    } else {
      tile.copy_from(band, region);
    }
  });
}

void write_tile(Store& store, const Tile& tile) {
  for_each_chunk(tile.region, [&](ChunkIndex index, std::size_t /*place*/) {
    store.write(index, chunk_in(tile, region_of(store.header(), index)));
  });
}

std::vector<std::string> chunk_files(const StoreHeader& store, const Tile& tile) {
  const std::size_t each = files_per_chunk(store);
  std::vector<std::string> files(each * chunks_in(tile.region.width) *
                                 chunks_in(tile.region.height));
  for_each_chunk(tile.region, [&](ChunkIndex index, std::size_t place) {
    std::ranges::move(chunk_files(store, index, chunk_in(tile, region_of(store, index))),
                      &files[place * each]);
  });
  return files;
}

void write_chunk_files(Store& store, const Region& region, std::span<const std::string> files) {
  const std::size_t each = files_per_chunk(store.header());
  if (files.size() != each * chunks_in(region.width) * chunks_in(region.height)) {
    throw std::runtime_error("a tile's files are not those of its chunks");
  }
  for_each_chunk(region, [&](ChunkIndex index, std::size_t place) {
    store.write_files(index, files.subspan(place * each, each));
  });
}

std::int32_t rows_to_read(const Store& store) {
  std::int32_t rows = chunk_side;
  while (rows > 1 && store.header().width > (1 << 22) / store.header().channels / rows) rows /= 2;
  return rows;
}

}  // namespace chaosmap
