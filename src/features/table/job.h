// From a file of starts to a file of their results.
#pragma once

#include <optional>
#include <string>

#include "features/table/table.h"
#include "output/results.h"
#include "output/table_file.h"
#include "plan/ensemble.h"

namespace chaosmap::table {

class Job {
 public:
  /// Reads and checks everything and opens the output, so that bad input throws before any work is
  /// done. For either file, "-" is the standard stream. The recipes are as for `plan_ensemble`.
  Job(const Recipe& base, const Recipe& overrides, const std::string& starts,
      const std::optional<std::string>& csv);

  /// Its warnings include the table's. It is good only while the job lasts.
  const EnsemblePlan& plan() const { return plan_; }

  /// One line on how the table was understood.
  std::string summary() const;

  /// Call once. Throws Interrupted.
  void write(const HeldResults& results, const Progress& progress);

 private:
  Table table_;
  EnsemblePlan plan_;
  std::optional<TableFile> output_;
};

}  // namespace chaosmap::table
