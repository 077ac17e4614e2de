#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "compute/tile.h"

namespace chaosmap {

/// What became of many pendulums, in the types that a store would hold.
struct HeldResults {
  std::variant<std::vector<float>, std::vector<double>> values;
  std::vector<Status> status;
  std::vector<std::uint8_t> confirmed;  ///< Empty unless they were verified.

  /// Throws BadInput if the machine has no room for so many.
  HeldResults(std::int64_t count, bool single_precision, bool verified);

  /// Copies the band to `first` and on, with every NaN as the positive quiet one. Threads may put
  /// bands that do not overlap.
  void put(std::int64_t first, const Band& band);

  /// Fills the tile from `first` on.
  void get(std::int64_t first, Tile& tile) const;
};

}  // namespace chaosmap
