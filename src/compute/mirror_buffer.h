#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/scratch_file.h"
#include "compute/tile.h"

namespace chaosmap {

/// The top rows of a mirrored map, kept until the bottom ones are due: in memory, or in a nameless
/// file in `folder`.
class MirrorBuffer {
 public:
  MirrorBuffer(const MapPlan& plan, std::int32_t rows,
               const std::optional<std::filesystem::path>& folder);

  /// What the file takes for each sample.
  static std::int64_t bytes_each(const MapPlan& plan);

  /// For a tile of whole rows that are all among those kept.
  void put(const Tile& tile);
  void get(Tile& tile) const;

 private:
  struct Offsets {
    std::int64_t values, status, confirmed;
  };

  Offsets offsets_of(const Tile& tile) const;

  bool single_precision_;
  std::int64_t samples_;
  Tile in_memory_;
  std::optional<ScratchFile> file_;
};

}  // namespace chaosmap
