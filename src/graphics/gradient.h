// Blends between listed colours.
#pragma once

#include <vector>

#include "graphics/color.h"
#include "recipe/palette_text.h"

namespace chaosmap {

Color to_color(const Rgba& color);

/// The nearest. Parts outside 0 to 1 are clipped.
Rgba to_rgba(const Color& color);

/// The colour so far, from 0 to 1, along the straight line in Oklab. Each end counts by its
/// opacity, so a transparent one lends no hue.
Color blended(const Color& from, const Color& to, double share);

/// Positions mean what they do in CSS: colours without one are spread evenly between their
/// neighbours, and two colours at one position make a hard edge.
class Gradient {
 public:
  /// The list has two colours or more.
  explicit Gradient(const ColorList& list);

  Color operator()(double position) const;

 private:
  std::vector<double> positions_;
  std::vector<Color> colors_;
};

}  // namespace chaosmap
