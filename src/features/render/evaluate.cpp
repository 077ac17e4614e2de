#include "features/render/evaluate.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/errors.h"
#include "output/source.h"

namespace chaosmap {

Evaluated evaluate(const EnsemblePlan& plan, Backends backends, Progress& progress) {
  const std::int64_t size = plan.ensemble.size;
  Evaluated evaluated{{size, plan.has_single_values(), plan.verifies()}};

  std::atomic<std::int64_t> dealt = 0;
  std::mutex mutex;
  Tally tally;
  run_on_all(backends, progress, [&](Backend& backend) {
    const std::int64_t share = std::max(backend.min_batch_size(), std::int64_t{1} << 17);
    const std::int64_t first = dealt.fetch_add(share);
    if (first >= size) return false;
    const auto count = static_cast<std::int32_t>(std::min(share, size - first));
    Tile row;
    row.reset({0, 0, count, 1}, plan.verifies(), plan.has_single_values());
    const StartTable table = plan.ensemble.table(first, count);
    const Work work = compute_tile(plan, table.starts(), row, backend, progress);
    evaluated.results.put(first, row.band());
    const std::scoped_lock lock(mutex);
    tally += work.tally;
    return true;
  });
  if (progress.cancelled) throw Interrupted();

  evaluated.warnings = accuracy_warnings(plan, tally);
  return evaluated;
}

}  // namespace chaosmap
