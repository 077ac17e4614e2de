// From a recipe to how fractal its flip map is.
#pragma once

#include <optional>
#include <string>

#include "backend.h"
#include "chart/figure_file.h"
#include "uncertainty/plan.h"
#include "uncertainty/report.h"

namespace chaosmap::uncertainty {

class Study {
 public:
  /// Checks everything and opens the figure, so that bad input throws before any work is done.
  Study(Recipe recipe, const Options& options);

  const Plan& plan() const { return plan_; }
  const Sampling& sampling() const { return sampling_; }

  /// What is most to blame, if the work is long.
  std::string chief_cost() const;

  /// Call once. `progress` ends at `sampling().places()`; if it is cancelled, throws Interrupted.
  Report run(Backend& backend, Progress& progress);

 private:
  Sampling sampling_;
  Plan plan_;
  std::optional<chart::FigureFile> figure_;
};

}  // namespace chaosmap::uncertainty
