#include "compute/drift.h"

#include <cmath>

namespace chaosmap {

bool drift_matters(const Tally& tally) { return 100 * tally.drifted > tally.starts(); }

Tally with_drift(Tally outcomes, const Drift& drift) {
  const double share = drift.samples > 0
                           ? static_cast<double>(drift.drifted) / static_cast<double>(drift.samples)
                           : 0;
  outcomes.drifted = std::llround(share * static_cast<double>(outcomes.starts()));
  return outcomes;
}

void keep_drift(Store& store, const Tally& tally) {
  const Drift drift{tally.drifted, tally.starts()};
  store.set_drift(drift_matters(tally) ? std::optional(drift) : std::nullopt);
}

}  // namespace chaosmap
