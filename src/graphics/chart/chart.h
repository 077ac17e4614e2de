// A figure of several plots, described apart from how it is drawn.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "graphics/color.h"

namespace chaosmap::chart {

struct Scale {
  /// The values of both kinds of angle are radians. They differ in their labels.
  enum class Kind { linear, logarithmic, angle, angle_in_degrees };

  std::string title;  ///< With its unit.
  Kind kind = Kind::linear;
  std::optional<Range> range;  ///< By default, round numbers that hold the data.
};

struct Series {
  enum class Style {
    line,
    dashed,
    dots,
    line_and_dots,
    scatter,    ///< Any number of dots. A panel's scatters share one size of dot, but no colour.
    steps,      ///< Each y holds until the next point's x.
    histogram,  ///< The same, filled. So the last point gives only the last bin's right edge.
  };

  std::string label;  ///< For the legend; empty for none.
  /// A point that is not finite, or not positive on a log scale, is a gap.
  std::vector<Point> points;
  Style style = Style::line;
  std::optional<Rgb>
      color;  ///< By default, the next of a set that colour-blind readers tell apart.
  /// The points from this index on are drawn pale, as less certain.
  std::optional<std::size_t> pale_from;
  std::vector<Range> errors;  ///< The ends in y of a bar through each point, if there are any.
};

/// A labelled horizontal bar. A panel that has bars has no series and no y scale.
struct Bar {
  std::string label;
  double value = 0;
  std::string note;  ///< Written at the bar's end.
  int group = 0;     ///< Bars of one group share a colour.
};

struct Panel {
  std::string title;
  Scale x, y;
  std::vector<Series> series;
  std::vector<Bar> bars;
  bool equal_units = false;  ///< A unit is as long across as up.
  std::string if_empty;      ///< Written in the middle if there is nothing to draw.
  int height = 0;            ///< Of the data's area, in pixels. With 0 it suits the width.
};

/// All text is UTF-8.
struct Figure {
  std::string title, subtitle;
  std::vector<std::vector<Panel>> rows;  ///< The panels of a row share its width equally.
  int width = 1500;                      ///< In pixels.
};

}  // namespace chaosmap::chart
