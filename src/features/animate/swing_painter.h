// Pictures of swinging linkages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "features/trace/neighbours.h"
#include "features/trace/trace_plan.h"
#include "graphics/canvas.h"
#include "graphics/palette.h"

namespace chaosmap {

class SwingPainter {
 public:
  using History = std::deque<Snapshot>;

  /// The tips' paths fade out over `trail` seconds. By default the view holds all that the linkage
  /// can reach.
  SwingPainter(const TracePlan& plan, Size size, double trail,
               const std::optional<Extent>& extent = {});

  /// The latest key time up to `t`. To draw `t`, a history must reach back one trail from there.
  double key_time(double t) const;

  /// The last of `history`, which is in order of time, with trails through the rest. From one call
  /// to the next, that rest may only gain later points and lose earlier ones.
  Image draw(const History& history);

  /// How many trail segments, each from one point to the next, it has drawn so far.
  std::int64_t pieces_drawn() const { return pieces_drawn_; }

 private:
  /// The trails as they look at a key time, as far as they have been drawn.
  struct KeyPicture {
    Image image;
    double drawn_until;
  };

  bool has_long_trails() const;
  double caption_size() const;
  std::vector<std::string> caption_lines() const;
  Point place(Point metres) const;
  Rgb color_of(std::size_t pendulum, std::size_t count) const;
  void draw_scenery(Canvas& canvas) const;
  void draw_trails(Image& image, const History& history);
  void draw_long_trails(Image& image, const History& history);
  const Image& key_picture(double key, const History& history);
  void draw_piece(Canvas& canvas, const Snapshot& from, const Snapshot& to, double now);
  void draw_linkage(Canvas& canvas, const JointPositions& pendulum, Rgb color, double weight) const;
  void draw_labels(Canvas& canvas, double t) const;

  const TracePlan& plan_;
  Size size_;
  Palette palette_;
  const Linkage& linkage_;
  std::vector<double> masses_;
  Extent extent_;
  double unit_;              ///< A hundredth of the shorter side, in pixels.
  Point middle_;             ///< Of the room that any labels leave.
  double scale_;             ///< Pixels to a metre.
  std::vector<Rgb> colors_;  ///< One for each trajectory.
  double trail_;
  double key_interval_;
  std::map<double, KeyPicture> key_pictures_;  ///< By their times, in whole intervals.
  std::int64_t pieces_drawn_ = 0;
};

}  // namespace chaosmap
