#include "features/trace/held_trace.h"

#include "output/results.h"

namespace chaosmap {

HeldTrace::HeldTrace(Trace& trace, Backend& backend, Progress& progress) : report{} {
  trace.refine(backend, progress);
  const std::vector<std::string_view>& columns = trace.plan().readout->columns;
  names.assign(columns.begin(), columns.end());

  const std::int64_t most_cells = trace.rows() * std::ssize(names);
  check_memory(most_cells * std::int64_t{sizeof(double)}, "use every, to take fewer rows");
  cells.reserve(most_cells);
  report = trace.run(backend, progress, [&](std::span<const double> row) {
    cells.insert(cells.end(), row.begin(), row.end());
  });
}

}  // namespace chaosmap
