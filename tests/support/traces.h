// A short way for a test to follow one pendulum.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "features/trace/trace.h"
#include "support/maps.h"
#include "support/reference.h"

namespace chaosmap::test {

struct Traced {
  TraceReport report;
  std::vector<Row> rows;
};

inline Traced trace_of(const std::string& settings, TraceOptions options = {}) {
  const Scratch scratch;
  options.csv = scratch / "trace.csv";
  Progress progress;
  TraceReport report = Trace(recipe_of(settings), options).run(fastest_cpu(), progress);
  return {std::move(report), parse_csv(contents(scratch / "trace.csv"))};
}

}  // namespace chaosmap::test
