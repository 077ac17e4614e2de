#pragma once

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "compute/tile.h"

namespace chaosmap {

/// The results of many starts, in the types that a store would hold.
struct HeldResults {
  std::variant<std::vector<float>, std::vector<double>> values;
  std::vector<Status> status;
  std::vector<std::uint8_t> confirmed;  ///< Empty unless they were verified.
  int channels;                         ///< How many values each start has, side by side.

  /// Throws BadInput if the machine has no room for so many.
  HeldResults(std::int64_t count, bool single_precision, bool verified, int values_each = 1);

  /// Copies the band to start `first` and on, with every NaN as the positive quiet one. Threads may
  /// put bands that do not overlap.
  void put(std::int64_t first, const Band& band);

  /// Fills the tile from `first` on.
  void get(std::int64_t first, Tile& tile) const;
};

/// Throws BadInput, ending in `advice`, if so many bytes of results exceed the machine's memory.
/// The system might grant them, and then kill the process as they are filled.
void check_memory(std::int64_t bytes, std::string_view advice);

}  // namespace chaosmap
