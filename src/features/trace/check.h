// Checks a trace against finer runs of the same start.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backend.h"
#include "features/trace/trace_plan.h"

namespace chaosmap {

/// What a trace's own run found. These have the bits of its table, and of a map.
struct Findings {
  MapValue flip, event, divergence;  ///< One that the system has no map of is `not_computed`.
  std::string event_name;            ///< Of the one that came first, if any did.
  std::optional<MapValue> pixel;     ///< What the map holds there.
  std::vector<double> spectrum;
};

/// A finding on which two runs agree, whose motions also agree for as long as it takes.
template <class Value>
struct Confirmed {
  Value value;       ///< From the finer run.
  double error;      ///< The difference between the two, which is far more than the finer one's.
  bool matches_own;  ///< Whether the trace's own run found the same, within the tolerance.
};

struct TraceCheck {
  struct FinerMotion {
    Experiment experiment;
    double until;
  };

  double tolerance;
  /// Up to this time, the trace's own angles and rates are within the tolerance of a finer run's.
  double until = 0;
  bool cut_short = false;  ///< `until` was set by the limit on cost, not by a disagreement.
  /// The run whose motion was confirmed for longest, unless that is the trace's own.
  std::optional<FinerMotion> longest;

  std::optional<Confirmed<Outcome>> flip, event, divergence;
  std::optional<Confirmed<std::vector<double>>> spectrum;
  bool confirms_pixel = false;
};

/// Runs ever finer experiments until the findings are settled, or are out of reach. However long
/// the trace is, that takes seconds at most. Throws Interrupted.
TraceCheck check_trace(const TracePlan& plan, const Findings& own, Backend& backend,
                       Progress& progress);

/// The most that `check_trace` adds to `Progress`, in which a step of the trace's own counts as 1.
std::int64_t most_check_work(const TracePlan& plan);

}  // namespace chaosmap
