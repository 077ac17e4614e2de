#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "backend.h"
#include "engine/plan.h"
#include "engine/verify.h"

namespace chaosmap {

/// Whole rows of samples.
struct Band {
  std::span<const double> values;
  std::span<const Status> status;
  std::span<const std::uint8_t> confirmed;  ///< Empty unless the plan verifies.
};

/// How much is held at once. Neither changes a result.
struct ComputeLimits {
  std::int64_t band_samples = std::int64_t{1} << 22;  ///< Though never less than a row.
  /// The mirror keeps half the map, at 9 bytes a sample. A larger map is computed in full.
  std::int64_t mirror_samples = std::int64_t{1} << 27;
};

struct Computed {
  Tally tally;  ///< Its outcomes count every sample; its steps, only those that were really run.
  double seconds = 0;  ///< In the back end.
};

/// How many pendulums `compute` will give the back end, which is where `Progress` ends. A plan that
/// verifies has each twice.
std::int64_t pendulums_to_run(const Plan& plan, const ComputeLimits& limits = {});

/// Hands the map to `take`, from the top down. Throws Interrupted if `progress` is cancelled.
/// If the plan verifies, what came of that is put in `verification`.
Computed compute(const Plan& plan, Backend& backend, Progress& progress,
                 const std::function<void(const Band&)>& take, const ComputeLimits& limits = {},
                 Verification* verification = nullptr);

}  // namespace chaosmap
