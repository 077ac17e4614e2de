// The share of each energy surface on which the motion is chaotic.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "backend.h"
#include "compute/speed.h"
#include "features/fraction/report.h"
#include "features/fraction/surface.h"
#include "graphics/chart/figure_file.h"

namespace chaosmap::fraction {

class Study {
 public:
  /// Checks everything and opens the figure, so that bad input throws before any work is done.
  Study(Recipe recipe, const Options& options);

  /// That of the highest energy.
  const Plan& plan() const { return plan_; }
  const Sampling& sampling() const { return sampling_; }

  /// The main reason, if the work is long.
  std::string chief_cost() const;

  Cost cost() const;

  /// Call once. `progress` ends at `sampling().starts()`; if it is cancelled, throws Interrupted.
  Report run(Backend& backend, Progress& progress);

 private:
  Surface surface_at(double energy) const { return {landscape_, energy, sampling_.seed}; }
  StartTable starts_on(const Surface& surface, std::int64_t first, std::int64_t count) const;
  Plan plan_for(const Surface& surface) const;
  Tally count_starts(const Surface& surface, const Plan& plan, Row& row, Backend& backend,
                     Progress& progress) const;

  Recipe recipe_;
  Scope scope_;
  std::shared_ptr<const lagrangian::Model> flow_;  ///< Its starts are plain states.
  Sampling sampling_;
  Landscape landscape_;
  Plan plan_;
  std::optional<chart::FigureFile> figure_;
};

}  // namespace chaosmap::fraction
