#include "features/render/evaluate.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>
#include <mutex>
#include <variant>

#include "base/errors.h"
#include "output/source.h"
#include "plan/cost.h"

namespace chaosmap {
namespace {

/// Moves the starts' items from the front to their places, and fills the gaps with `blank`.
template <class Item>
void open_gaps(const Ensemble& ensemble, std::vector<Item>& items, Item blank) {
  const std::size_t each = items.size() / ensemble.is_gap.size();
  std::size_t from = static_cast<std::size_t>(ensemble.size) * each;
  for (std::size_t to = items.size(); to-- > 0;) {
    items[to] = ensemble.is_gap[to / each] ? blank : items[--from];
  }
}

void open_gaps(const Ensemble& ensemble, HeldResults& results) {
  const auto open_values = [&]<class Real>(std::vector<Real>& values) {
    open_gaps(ensemble, values, std::numeric_limits<Real>::quiet_NaN());
  };
  std::visit(open_values, results.values);
  open_gaps(ensemble, results.status, Status::not_computed);
  open_gaps(ensemble, results.confirmed, std::uint8_t{0});
}

}  // namespace

Evaluated evaluate(const EnsemblePlan& plan, Backends backends, Progress& progress) {
  const std::int64_t size = plan.ensemble.size;
  const std::int64_t places = std::ssize(plan.ensemble.is_gap);
  Evaluated evaluated{
      {places, plan.has_single_values(), plan.verifies(), plan.experiment.channels()}};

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

  if (size < places) open_gaps(plan.ensemble, evaluated.results);
  evaluated.warnings = accuracy_warnings(plan, tally);
  return evaluated;
}

std::string chief_cost(const EnsemblePlan& plan, const std::string& source) {
  std::vector<CostFactor> factors = cost_factors(plan);
  factors.push_back(count_factor(plan, source, static_cast<double>(plan.ensemble.size)));
  return chief_cost(factors);
}

}  // namespace chaosmap
