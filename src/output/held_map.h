// A whole map in memory, for callers of the library. The program streams its maps instead.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "compute/processor.h"
#include "graphics/color_map.h"
#include "output/results.h"
#include "output/source.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// It never changes, so copies share their results, and any threads may use one at once.
class HeldMap {
 public:
  /// `Progress` ends at the plan's `pendulums_to_run`. Both throw BadInput before any work, and
  /// Interrupted.
  HeldMap(MapPlan plan, const Processor& processor, Progress& progress);
  /// `Progress` ends at the number of samples.
  HeldMap(Source& source, Progress& progress);

  /// The same values under other settings of the picture. Throws BadInput for any other setting.
  HeldMap recolored(const Recipe& changes) const;

  const MapPlan& plan() const { return plan_; }
  const ColorMap& colors() const { return colors_; }
  const HeldResults& results() const { return *results_; }
  const Contents& contents() const { return contents_; }

  /// Of the computing or the reading. The plan has its own.
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// The samples' centres from left to right, and from the top down. If the plan is plain, these
  /// are the very doubles that its pendulums start from; if not, the nearest ones.
  std::vector<double> x() const;
  std::vector<double> y() const;

  /// Hands the map to `take` from the top down, a row of a store's chunks at a time. `Progress`
  /// ends at the number of samples. Throws Interrupted.
  void replay(Progress& progress, const std::function<void(const Tile&)>& take) const;

 private:
  MapPlan plan_;
  ColorMap colors_;
  std::shared_ptr<HeldResults> results_;
  Contents contents_;
  std::vector<std::string> warnings_;
};

}  // namespace chaosmap
