// An axis whose labels fit its length, and how to draw it along a rectangle.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "graphics/canvas.h"
#include "graphics/look.h"
#include "graphics/ticks.h"

namespace chaosmap {

enum class Side { left, right, bottom };

/// What every part of a figure shares. All lengths follow from the em.
struct Theme {
  double em;  ///< The size of ordinary text, in pixels.
  Tone tone;
  Rgb paper, ink, faint_ink, grid;

  static Theme of(Tone tone, double em);

  /// So many ems, in whole pixels.
  int pixels(double ems) const;
  int line_thickness() const;
};

class Axis {
 public:
  /// Chooses ticks, given the most that may be labelled.
  using Ticker = std::function<Ticks(int most)>;

  /// An axis `length` pixels long, with as many labels as have room.
  Axis(Side side, int length, std::string_view title, const Ticker& ticker, Theme theme);

  /// How far the ticks, the labels and the title reach out from the side.
  int depth() const;

  /// Moves the title out, if need be, until the axis is this deep.
  void deepen_to(int depth) { least_depth_ = depth; }

  /// How far the labels and the title reach past either end.
  int overhang() const;

  void draw(Surface& surface, const Rect& rect) const;

  /// A line across the rectangle from each labelled tick.
  void draw_grid(Surface& surface, const Rect& rect, Rgb color) const;

 private:
  void name_origin();
  double label_size() const;
  double extent_along(const std::string& label) const;
  int labels_depth() const;
  bool has_room(const Ticks& ticks) const;
  double pixels_along(double position) const;
  Point place(const Rect& rect, double along, double out) const;

  Side side_;
  int length_;
  std::string title_;
  std::string note_;  ///< A line under the title, for an origin that has no room in it.
  Theme theme_;
  Ticks ticks_;
  int least_depth_ = 0;
};

}  // namespace chaosmap
