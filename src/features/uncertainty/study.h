// Estimates the fractal dimension of the boundaries in a recipe's map of labels.
#pragma once

#include <optional>
#include <string>

#include "backend.h"
#include "compute/speed.h"
#include "features/uncertainty/plan.h"
#include "features/uncertainty/report.h"
#include "graphics/chart/figure_file.h"

namespace chaosmap::uncertainty {

class Study {
 public:
  /// Checks everything and opens the figure, so that bad input throws before any work is done.
  Study(Recipe recipe, const Options& options);

  const MapPlan& plan() const { return plan_; }
  const Sampling& sampling() const { return sampling_; }

  /// The main reason, if the work is long.
  std::string chief_cost() const;

  Cost cost() const;

  /// Call once. `progress` ends at `sampling().places()`; if it is cancelled, throws Interrupted.
  Report run(Backend& backend, Progress& progress);

 private:
  Sampling sampling_;
  MapPlan plan_;
  std::optional<chart::FigureFile> figure_;
};

}  // namespace chaosmap::uncertainty
