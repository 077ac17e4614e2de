// Computes a whole map, from the top down, in bounded memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "backend.h"
#include "compute/encoding.h"
#include "compute/processor.h"
#include "compute/tile.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// How much is held at once. None of it changes a result.
struct ComputeLimits {
  std::int64_t band_samples = std::int64_t{1}
                              << 22;  ///< Though never less than from one cut to the next.
  /// The mirror keeps half the map, in memory if that is no more samples than this.
  std::int64_t mirror_samples = std::int64_t{1} << 27;
  /// The folder for a half that is larger than that. With none, such a map is computed in full.
  std::optional<std::filesystem::path> spill;
};

struct Computed {
  Tally tally;  ///< Its outcomes count every sample; its steps, only those that were really run.
  double seconds = 0;  ///< While any back end was at work.
};

using TakeBand = std::function<void(const Band&)>;

/// What `compute` adds to `Progress`: the starts that it runs, and the cost of their checks. If it
/// is asked for the verification, `work_at_earlier_times` comes on top.
std::int64_t starts_to_run(const MapPlan& plan, const ComputeLimits& limits = {},
                           const Encoding& encoding = {});

/// Hands the map to `take`, from the top down. The back ends share the bands, and one of them calls
/// `take` while the others go on. If the plan verifies, what came of that is put in `verification`.
/// Throws Interrupted if `progress` is cancelled.
Computed compute(const MapPlan& plan, Backends backends, Progress& progress, const TakeBand& take,
                 const ComputeLimits& limits = {}, Verification* verification = nullptr,
                 const Encoding& encoding = {});

/// Reads a map that is at hand, so many rows at a time. `fill` is given each tile with its region.
void read_in_bands(const MapPlan& plan, std::int32_t rows, bool verified, Progress& progress,
                   const TakeBand& take, const std::function<void(Tile&)>& fill);

}  // namespace chaosmap
