//   title
//   subtitle
//   panel's title     panel's title
//   legend            legend
//   plot              plot
//   ...
#pragma once

#include <string>
#include <vector>

#include "graphics/axis.h"
#include "graphics/canvas.h"
#include "graphics/chart/chart.h"
#include "graphics/look.h"

namespace chaosmap::chart {

/// Lays a figure out from top to bottom when made, and draws it on any surface.
class Page {
 public:
  /// The figure must outlive the page.
  explicit Page(const Figure& figure, Look look = {});

  Size size() const;
  void draw(Surface& surface) const;

 private:
  struct Line {
    Point anchor;
    std::string text;
    TextStyle style;
  };

  struct Sample {
    Point from;
    Series::Style style;
    Rgb color;
  };

  struct Plot {
    const Panel* panel;
    Rect band;
  };

  // Each adds to the bottom of a column, and makes it that much higher.
  void add_lines(Rect& column, const std::vector<std::string>& lines, const TextStyle& style);
  void add_legend(Rect& column, const Panel& panel);
  void add_row(Rect& column, const std::vector<Panel>& panels);

  Look look_;
  Theme theme_;
  Size size_;
  std::vector<Line> lines_;
  std::vector<Sample> samples_;
  std::vector<Plot> plots_;
};

}  // namespace chaosmap::chart
