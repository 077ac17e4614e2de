// A map as a stream of bands, wherever its values come from.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compute/compute.h"
#include "store/store.h"

namespace chaosmap {

struct BandSource {
  MapPlan plan;
  /// Call once. Hands the map to `take` from the top down, and returns what it knows of drift. A
  /// map that is only read adds its number of samples to `Progress`. Throws Interrupted.
  std::function<Drift(Progress&, const TakeBand& take)> read;
  std::vector<std::string> warnings;  ///< Those that do not depend on the map's values.
};

/// `Progress` ends at the plan's `starts_to_run`. The back ends must outlive it.
BandSource computed_source(const MapPlan& plan, Backends backends);

/// A store, which has its own recipe, or a .npy file and the `recipe` that made it. Throws
/// BadInput.
BandSource open_source(const std::filesystem::path& path,
                       const std::optional<std::filesystem::path>& recipe,
                       const SharedSchema& schema);

/// Throws BadInput unless the plan, which is a source's, has the times beside its labels.
void require_times(const MapPlan& plan);

/// What to tell the user about starts that drifted, failed, were all forbidden or did not settle.
std::vector<std::string> accuracy_warnings(const Plan& plan, const Tally& tally);

/// The source's own warnings, those of accuracy, and one for any gaps in what it held. In a deep
/// window this may run the pilot of `saddle_shortfall`.
std::vector<std::string> warnings_of(const BandSource& source, const Contents& contents);

}  // namespace chaosmap
