// A pilot is a run of a small, fixed sample of the starts, for what the settings alone cannot tell,
// such as how far chaos will magnify rounding. It is the same on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "plan/plan.h"

namespace chaosmap {

/// The whole of a plane's window, whatever its number of samples.
Population population_of(const Plane& plane);

struct PilotRun {
  std::vector<double> values;  ///< Each start has the experiment's channels, side by side.
  std::vector<Status> status;
  std::int64_t steps;

  /// That channel of the starts that have a value, in ascending order.
  std::vector<double> sorted(std::size_t channel = 0) const;
};

/// Pilots use only the caller's thread, which may be one of many, or about to fork. But while one
/// of these lives, that thread's pilots run on `backend`, and throw Interrupted once `progress` is
/// cancelled. Their results are the same.
class PilotScope {
 public:
  PilotScope(Backend& backend, Progress& progress);
  PilotScope(const PilotScope&) = delete;
  PilotScope& operator=(const PilotScope&) = delete;
  ~PilotScope();

 private:
  friend Tally run_pilot(const Batch& batch);

  Backend& backend_;
  Progress& progress_;
  const PilotScope* outer_;
};

Tally run_pilot(const Batch& batch);

/// Runs so many members of the population, from `first` on.
PilotRun run_pilot(const System& system, const Experiment& experiment, const Population& population,
                   std::int64_t count, std::int64_t first = 0);

/// The plan's precision or a finer one: the cheapest whose rounding spoils under 2% of the values.
/// Where it would take over a fraction of a second to find out, the finer one is taken.
Precision piloted_precision(const Plan& plan, const Population& population);

}  // namespace chaosmap
