#include "features/render/evaluate.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/errors.h"
#include "compute/verify.h"
#include "features/render/render.h"

namespace chaosmap {
namespace {

bool verifies(const Ensemble& ensemble) { return !ensemble.ladder().rungs.empty(); }

/// Runs so many pendulums from `first` on, which are spelled out only meanwhile.
Tally run_part(const Ensemble& ensemble, std::int64_t first, std::int32_t count,
               HeldResults& results, Backend& backend, Progress& progress) {
  const bool plain = ensemble.is_plain();
  std::vector<PhasePoint> starts(plain ? count : 0);
  std::vector<Setup> setups(!plain || verifies(ensemble) ? count : 0);
  for (std::int64_t i = 0; i < std::ssize(starts); ++i) starts[i] = ensemble.start(first + i);
  for (std::int64_t i = 0; i < std::ssize(setups); ++i) setups[i] = ensemble.setup(first + i);
  const Starts bare{.list = starts.data(), .count = count};
  const Starts whole{.count = count, .setups = setups.data()};

  Tile row({0, 0, count, 1}, verifies(ensemble));
  const Batch batch{ensemble.experiment(), plain ? bare : whole, row.values, row.status};
  Tally tally = backend.run(batch, progress);
  if (verifies(ensemble) && !progress.cancelled) {
    verify(ensemble.ladder(), batch, whole, row.confirmed, tally, backend, progress);
  }
  results.put(first, row.band());
  return tally;
}

}  // namespace

std::int64_t pendulums_to_run(const Ensemble& ensemble) {
  return (1 + ensemble.ladder().worth) * ensemble.size();
}

Evaluated evaluate(const Ensemble& ensemble, Backends backends, Progress& progress) {
  const bool single = ensemble.experiment().precision == Precision::f32;
  Evaluated evaluated{{ensemble.size(), single && !ensemble.ladder().refines, verifies(ensemble)}};

  std::atomic<std::int64_t> dealt = 0;
  std::mutex mutex;
  Tally tally;
  run_on_all(backends, progress, [&](Backend& backend) {
    const std::int64_t share = std::max(backend.min_batch_size(), std::int64_t{1} << 17);
    const std::int64_t first = dealt.fetch_add(share);
    if (first >= ensemble.size()) return false;
    const auto count = static_cast<std::int32_t>(std::min(share, ensemble.size() - first));
    const Tally part = run_part(ensemble, first, count, evaluated.results, backend, progress);
    const std::scoped_lock lock(mutex);
    tally += part;
    return true;
  });
  if (progress.cancelled) throw Interrupted();

  evaluated.warnings = accuracy_warnings(ensemble.experiment(), ensemble.agility(), tally);
  return evaluated;
}

}  // namespace chaosmap
