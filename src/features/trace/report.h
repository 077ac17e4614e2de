// What a trace found, and how it is told to people and to scripts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/trace/check.h"
#include "features/trace/trace_plan.h"

namespace chaosmap {

struct TraceReport : Findings {
  Errors errors;  ///< The largest along the way.
  /// Set if the integration broke down. The files and the spectrum then cover the time before.
  std::optional<std::string> failure;
  std::vector<std::string> warnings;
  std::optional<TraceCheck> check;  ///< If the plan verifies.
};

/// What the pixel's value stands for, or nothing if it is no label.
std::string label_of(const TracePlan& plan, const Outcome& pixel);

/// A line for each finding. After a check, each has only its true digits, or a mark.
std::string summary_of(const TracePlan& plan, const TraceReport& report);

/// The same facts, with null for a number that is not finite or not known.
std::string json_of(const TracePlan& plan, const TraceReport& report);

}  // namespace chaosmap
