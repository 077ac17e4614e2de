#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "store/store.h"
#include "support/scratch.h"

namespace chaosmap::test {

inline StoreAxis axis_of(const char* name, int length) {
  StoreAxis axis{name, "rad"};
  for (int i = 0; i < length; ++i) axis.coordinates.push_back({.hi = 0.5 * i});
  return axis;
}

/// Noise that differs from chunk to chunk, and that a float holds exactly if it has to.
inline Chunk noise(const StoreHeader& header, ChunkIndex index) {
  const int area = std::min(chunk_side, header.height - index.row * chunk_side) *
                   std::min(chunk_side, header.width - index.column * chunk_side);
  std::mt19937 random(1000 * index.row + index.column);
  Chunk chunk;
  for (int i = 0; i < area; ++i) {
    const double value = std::uniform_real_distribution(-30.0, 30.0)(random);
    chunk.values.push_back(header.single_precision ? static_cast<float>(value) : value);
    chunk.status.push_back(static_cast<Status>(1 + random() % 4));
    if (header.has_confirmed) chunk.confirmed.push_back(random() % 2);
  }
  return chunk;
}

inline bool holds_noise(const Store& store, ChunkIndex index) {
  const Chunk expected = noise(store.header(), index);
  const std::optional<Chunk> found = store.read(index);
  return found && found->values == expected.values && found->status == expected.status &&
         found->confirmed == expected.confirmed;
}

class StoreTest : public testing::Test {
 protected:
  using Check = std::function<void(const StoreHeader&)>;

  Store open_to_write(const Check& check = [](const StoreHeader&) {}) const {
    const StoreLabels labels{axis_of("theta", header.width), axis_of("drive-y", header.height),
                             "time of the first flip", "s"};
    return Store::open_or_create(path, header, labels, check);
  }

  /// The names at the top of the store that are no part of Zarr.
  std::set<std::string> hidden_files() const {
    std::set<std::string> names;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(path)) {
      if (file.filename().string().starts_with('.')) names.insert(file.filename());
    }
    return names;
  }

  Scratch scratch;
  std::filesystem::path path = scratch / "map.zarr";
  StoreHeader header{.recipe = "x-range = \"-π:π\"\n\t# \\\n",
                     .arithmetic = "0123abcd",
                     .width = 300,
                     .height = 270,
                     .single_precision = true,
                     .has_confirmed = true};
};

}  // namespace chaosmap::test
