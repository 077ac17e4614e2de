#pragma once

#include <cstdint>

#include "base/geometry.h"
#include "plan/plan.h"

namespace chaosmap {

/// In one map, counting every sample of every pixel.
constexpr std::int64_t max_samples = std::int64_t{1} << 36;

/// All that is needed to compute a map.
struct MapPlan : Plan {
  Plane plane;
  bool mirrored = false;  ///< The lower half is the upper one, turned about the centre.

  // These count samples, of which a pixel may have several.
  std::int32_t width() const { return plane.x.count; }
  std::int32_t height() const { return plane.y.count; }
  std::int64_t samples() const { return std::int64_t{width()} * height(); }

  /// The region's samples, in reading order. The plan must outlive them.
  Starts starts(const Region& region) const;
  Starts starts() const { return starts({0, 0, width(), height()}); }

  /// The same window, step and precision with other numbers of samples.
  MapPlan resampled(std::int32_t columns, std::int32_t rows) const;
};

/// Throws BadInput if the settings contradict each other or pass a limit.
MapPlan make_plan(Recipe recipe);

/// A map of labels with the time beside each, or without. Any other map is left as it is. The
/// labels are the same either way, and a plan has times to begin with if its recipe has `shade`.
MapPlan with_times(MapPlan plan, bool wanted = true);

/// `make_plan` without its pilots. It serves to check a recipe and to lay out its picture, but an
/// automatic precision may be too coarse, an automatic t-max is the shortest, and no attractors
/// are searched for.
MapPlan draft_plan(Recipe recipe);

}  // namespace chaosmap
