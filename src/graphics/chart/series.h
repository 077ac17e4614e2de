// The lines, dots, error bars and histograms of a panel's series, and their colours.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "graphics/axis.h"
#include "graphics/canvas.h"
#include "graphics/chart/chart.h"
#include "graphics/chart/projection.h"

namespace chaosmap::chart {

inline int round_up(double x) { return static_cast<int>(std::ceil(x)); }

/// Some of one series's points, in pixels.
struct Marks {
  std::vector<Path> lines, dots;

  bool empty() const { return lines.empty() && dots.empty(); }
};

/// All of a panel's series, placed in its area. The panel and the projection must outlive it.
class SeriesMarks {
 public:
  SeriesMarks(const Panel& panel, const Projection& projection);

  /// Whether nothing falls within the area.
  bool empty() const { return is_empty_; }
  void draw(Surface& surface, const Theme& theme) const;

 private:
  const Panel& panel_;
  const Projection& projection_;
  std::size_t scattered_;  ///< How many dots of scatters are in the area.
  bool is_empty_;
  std::vector<std::array<Marks, 2>> marks_;  ///< Each series has firm marks, then pale ones.
};

/// The colour as it should be drawn on the theme's paper.
Rgb on_paper(Rgb color, const Theme& theme);

Rgb series_color(const Panel& panel, std::size_t index, const Theme& theme);

/// A short stretch of a series, for a legend.
void draw_sample(Surface& surface, Point from, double length, Series::Style style, Rgb color);

}  // namespace chaosmap::chart
