// Whoever computes a tile also colours and compresses it, be that a thread, a GPU or another rank.
// All that is then left to do in order, and in one place, is to write bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend.h"
#include "base/stopwatch.h"
#include "compute/tile.h"
#include "graphics/color_map.h"
#include "plan/map_plan.h"
#include "store/store.h"

namespace chaosmap {

struct PictureEncoding {
  ColorMap colors;      ///< They must be tabulated, and the map must have one value to a sample.
  int samples = 1;      ///< Along each side of a pixel.
  bool is_png = false;  ///< Whether the pieces are a PNG's strips, or else one piece of pixels.
};

/// What is wanted of each tile. It may have a picture or a store, but not both.
struct Encoding {
  bool values = true;  ///< The values, status and confirmations as they are.
  std::optional<PictureEncoding> picture;
  std::optional<StoreHeader> store;

  /// The first row of samples after `row` at which a band may begin.
  std::int32_t next_cut(const MapPlan& plan, std::int32_t row) const;
};

struct EncodedTile {
  Tile tile;  ///< Unless it `has_values`, only its region counts.
  bool has_values = true, is_png = false;
  /// The picture's pieces, or else the files of each chunk in turn.
  std::vector<std::string> pieces;
  Contents contents;

  void set_kind(const Encoding& encoding);

  Band band() const;

  /// Its long arrays, to be copied to a disk or to another rank.
  std::vector<std::span<const std::byte>> arrays() const;

  /// The way back: makes room for a region's arrays of these sizes, and returns them.
  std::vector<std::span<std::byte>> make_room(const MapPlan& plan, const Encoding& encoding,
                                              const Region& region,
                                              std::span<const std::size_t> sizes);
};

/// One tile's work, and where its results go.
struct TileJob {
  const MapPlan& plan;
  const Encoding& encoding;
  Region region;  ///< Whole chunks for a store, and whole rows between two cuts for a picture.
  EncodedTile& result;
  /// If it is not null, it takes the region's mirror image. Not for a store.
  EncodedTile* mirrored = nullptr;
};

/// A back end that takes a tile's whole job, as another rank does.
class TileBackend : public Backend {
 public:
  virtual Work run_tile(const TileJob& job, Progress& progress) = 0;
  virtual int encoding_threads() const = 0;
};

/// The last stage of a job, once its result's tile has been filled.
void encode_tile(const TileJob& job);

/// Computes, verifies and encodes, on the back end and on OpenMP's threads. If cancelled, the
/// results are incomplete. `busy` counts the back end's part.
Work run_tile(const TileJob& job, Backend& backend, BusyTime& busy, Progress& progress);

/// The fewest samples in a tile that keep the back end busy, and the threads that encode it too
/// unless samples cost so much that encoding does not matter.
std::int64_t min_tile_size(const MapPlan& plan, const Backend& backend);

}  // namespace chaosmap
