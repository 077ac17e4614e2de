// Pictures of swinging pendulums.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "image/canvas.h"
#include "image/palette.h"
#include "trace/fan.h"
#include "trace/trace_plan.h"

namespace chaosmap {

/// A view that is centred on the pivot's resting place, and holds all that the pendulum can reach.
class Stage {
 public:
  Stage(const TracePlan& plan, Size size);

  /// The last of `history`, which is in order of time. The tips' paths through the rest fade out
  /// over `trail` seconds.
  Image draw(const std::deque<Snapshot>& history, double trail) const;

 private:
  double caption_size() const;
  std::vector<std::string> caption_lines() const;
  Point place(Point metres) const;
  Rgb color_of(std::size_t pendulum, std::size_t count) const;
  void draw_scenery(Canvas& canvas) const;
  void draw_trails(Canvas& canvas, const std::deque<Snapshot>& history, double trail) const;
  void draw_pendulum(Canvas& canvas, const Figurine& pendulum, Rgb color, double weight) const;
  void draw_labels(Canvas& canvas, double t) const;

  const TracePlan& plan_;
  Size size_;
  const Palette& palette_;
  Point stroke_;  ///< The pivot's, in metres.
  double unit_;   ///< A hundredth of the shorter side, in pixels.
  Point middle_;  ///< Of the room that any labels leave.
  double scale_;  ///< Pixels to a metre.
};

}  // namespace chaosmap
