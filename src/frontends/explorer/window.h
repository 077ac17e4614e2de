// A view's window against the screen, and against the whole map.
#pragma once

#include <optional>

#include "plan/reframe.h"

namespace chaosmap::explorer {

Recipe resized(const Recipe& recipe, Size size);

/// The part of the recipe's window that `frame` marks. With a `screen`, it has that size, and is
/// widened or heightened about its middle so that it is not distorted, unless that would pass a
/// quantity's limit. Throws BadInput.
Recipe framed(const Recipe& recipe, const Subwindow& frame, std::optional<Size> screen);

/// For a window that is not yet on the screen. It is as `framed`, but axes of different kinds have
/// no shape to keep, and so are stretched.
Recipe filling(const Recipe& recipe, Size screen);

/// The whole map on the recipe's axes, at the size of `base`, which has the system's own settings.
Recipe at_home(const Recipe& recipe, const Recipe& base);

/// How many times narrower than that the recipe's window is.
double magnification_of(const Recipe& recipe, const Recipe& base);

/// Where a value is along an axis, from 0 at its low edge to 1.
double share_along(const PlaneAxis& axis, Wide value);

/// The window of `inner` in shares of that of `outer`, which has the same axes.
Subwindow frame_within(const Plane& outer, const Plane& inner);

}  // namespace chaosmap::explorer
