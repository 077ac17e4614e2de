// Follows one start of a recipe, and writes its table, figure and report.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "backend.h"
#include "features/trace/report.h"
#include "features/trace/trace_plan.h"
#include "graphics/chart/figure_file.h"
#include "output/table_file.h"

namespace chaosmap {

class TraceFigure;

/// As the user typed them.
struct TraceOptions {
  std::optional<std::string> pixel;
  std::optional<std::string> every;  ///< Seconds between rows; by default, a row each step.
  std::optional<std::string> csv;    ///< A file, or "-" for standard output.
  std::optional<std::string> figure;
};

/// Takes a row of the table: its `Readout::cells`.
using TakeRow = std::function<void(std::span<const double>)>;

class Trace {
 public:
  /// Checks everything and opens the files, so that bad input throws before any work is done.
  /// The trace is checked against finer runs if the recipe has `verify`.
  Trace(Recipe recipe, const TraceOptions& options);

  const TracePlan& plan() const { return plan_; }

  /// For a pixel of a refined map, changes the plan to the rung that gave the pixel its value.
  /// `run` does this too, but `work` is right only afterwards.
  void refine(Backend& backend, Progress& progress);

  /// Where `Progress` ends: the trace's steps, and the most that its check can take.
  std::int64_t work() const;

  /// The main reason, if the work is long.
  std::string chief_cost() const;

  /// The most rows that the table can have.
  std::int64_t rows() const;

  /// Call once. `backend` finds the events and the pixel's value, just as it would for a map. A
  /// reader that closes the CSV's pipe makes this throw std::system_error with EPIPE.
  TraceReport run(Backend& backend, Progress& progress, const TakeRow& take = {});

 private:
  std::int64_t steps() const;
  /// Returns the time at which the integration failed, if it did.
  std::optional<double> follow(TraceReport& report, TraceFigure& figure, Progress& progress,
                               const TakeRow& take);

  TracePlan plan_;
  std::optional<double> every_;
  std::optional<TableFile> table_;
  std::optional<chart::FigureFile> figure_file_;
};

}  // namespace chaosmap
