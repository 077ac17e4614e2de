// How much detail a window has, judged from a pilot and so at no particular size.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/geometry.h"
#include "plan/pilot.h"

namespace chaosmap {

/// Neighbours are starts that lie one part in so many of the window apart.
inline constexpr int neighbours_across = 64;

/// Between these, a roughness means detail. Below, the picture is a smooth slope; above, noise.
inline constexpr Range detailed_roughness{0.1, 0.65};

/// Runs starts of a window's plane on the caller's thread, and counts the work.
class WindowProbe {
 public:
  /// It takes f64, or f64x2 if only that tells `finest` samples across the window apart.
  WindowProbe(const Plan& plan, Plane plane, std::int32_t finest);

  /// The first channel at these offsets from the centre, where the edges are at ±1/2.
  std::vector<double> values_at(std::span<const Point> offsets);
  /// Those of the offsets whose event has not come by t-max, but still may.
  std::vector<Point> still_open(std::span<const Point> offsets);
  /// That of a window of the same extent around this offset. It runs 256 starts.
  double roughness_around(Point center);

  /// Of so many starts that all run to t-max, as `cost_of` counts it.
  double cost(std::size_t starts) const;
  double work_done() const { return work_; }

  Experiment experiment;

 private:
  PilotRun run(std::span<const Point> offsets);

  std::shared_ptr<const System> system_;
  Plane plane_;
  double work_ = 0;
};

/// So many offsets that cover the window evenly.
std::vector<Point> even_offsets(int count);

/// How far apart neighbours are in the order of the values, against unrelated starts: 0 for one
/// value throughout, and about 1 for noise. The values at 2i and 2i + 1 are neighbours.
double roughness_of(std::span<const double> pairs);

/// Around a saddle or an eye, starts differ only as the square of their distance, so f64 shows its
/// rounding in windows whose pitch it could resolve. A pilot looks for that, if it costs little.
Warning saddle_shortfall(const Plan& plan, const Plane& plane);

}  // namespace chaosmap
