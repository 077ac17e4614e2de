// Moving a recipe's window, with every digit that the new one needs.
#pragma once

#include <string>

#include "base/geometry.h"
#include "system/start.h"

namespace chaosmap {

/// A window in terms of another, whose left and bottom edges are 0 and whose others are 1.
struct Subwindow {
  Range x{0, 1}, y{0, 1};
};

/// The recipe with this window, in as few digits as place each sample to a thousandth of the pitch.
/// It has `center` and `span` if it had them or both axes are angles, provided that the pixels are
/// square, and otherwise ranges. Throws BadInput past a setting's limits.
Recipe with_axes(Recipe recipe, const PlaneAxis& x, const PlaneAxis& y);

/// The same for a part of the recipe's own window, or of what lies around that. Angles that
/// might be taken for degrees have `rad` after them.
Recipe reframed(Recipe recipe, const Subwindow& frame);

/// The column and row of a pixel, which is "X,Y" from the top left. Throws InvalidSetting.
Point parse_pixel(const std::string& pixel, Size size);

/// The quantity at a share of the way along an axis, in the fewest digits that are within
/// `samples` times the pitch of it.
std::string coordinate_text(const PlaneAxis& axis, double share, double samples);

/// The axis's edges, as `with_axes` would write its range.
std::string range_text(const PlaneAxis& axis);

}  // namespace chaosmap
