// The small pendulums that an evolve film may begin with.
#pragma once

#include <memory>
#include <vector>

#include "features/animate/options.h"
#include "graphics/canvas.h"
#include "plan/map_plan.h"
#include "system/lagrangian/evolution.h"
#include "system/lagrangian/runner.h"

namespace chaosmap {

/// 0 for no grid. Throws InvalidSetting if the cells of a picture so large would be too small.
int grid_columns_of(const FilmOptions& options, Size pixels);

/// Each cell of a `state` map's picture shows the start at its middle, by the system's `draw`
/// points. They begin on a dark ground, and dissolve as the map brightens behind them.
class PendulumGrid {
 public:
  /// The plan and the back end must outlive it. Throws Interrupted.
  PendulumGrid(const MapPlan& plan, int columns, Backend& backend, Progress& progress);

  /// `map` is the picture at this time, which must not be before the last call's.
  void draw(Image& map, double t, Progress& progress);

 private:
  std::unique_ptr<lagrangian::Evolution> released(Backend& backend) const;
  /// For each cell, in the system's units. A start that has failed or is forbidden has no points.
  std::vector<Path> points_at(lagrangian::Evolution& evolution, double t, Progress& progress) const;
  void fit_view(Backend& backend, Progress& progress);
  void draw_linkage(Canvas& canvas, Point middle, Path points, Rgb color) const;

  const MapPlan& plan_;
  std::shared_ptr<const lagrangian::Model> model_;
  lagrangian::Runner points_;
  double cell_;                                    ///< The shorter side, in pixels.
  std::vector<Point> middles_;                     ///< Of each cell, in pixels.
  std::vector<SampleIndex> samples_;               ///< The map's sample there.
  std::vector<lagrangian::Runner::Words> starts_;  ///< As a Release reads them.
  Point center_{};                                 ///< The point that is at a cell's middle.
  double scale_ = 1;                               ///< Pixels to a unit of the system.
  bool follows_first_point_ = false;               ///< If so, `center_` is measured from that.
  std::unique_ptr<lagrangian::Evolution> evolution_;
};

}  // namespace chaosmap
