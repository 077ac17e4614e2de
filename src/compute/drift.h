// A store keeps count of the trials that drifted, so that whoever opens it later is warned too.
#pragma once

#include "integrate/outcome.h"
#include "store/store.h"

namespace chaosmap {

/// Whether enough trials drifted to warn of it.
bool drift_matters(const Tally& tally);

/// The outcomes, with the same share drifted as among the samples that `drift` counts.
Tally with_drift(Tally outcomes, const Drift& drift);

/// Leaves the store with a record of the tally's drift if that matters, and otherwise with none.
void keep_drift(Store& store, const Tally& tally);

}  // namespace chaosmap
