#pragma once

#include <string>
#include <vector>

#include "features/trace/trace.h"

namespace chaosmap {

/// A trace with its table in memory.
struct HeldTrace {
  std::vector<std::string> names;  ///< Of the columns.
  std::vector<double> cells;       ///< Row by row.
  TraceReport report;

  /// Runs the trace. Throws BadInput first if the machine has no room for the table.
  HeldTrace(Trace& trace, Backend& backend, Progress& progress);
};

}  // namespace chaosmap
