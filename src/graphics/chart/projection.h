// From the data's values to places on the page.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graphics/canvas.h"
#include "graphics/chart/chart.h"
#include "graphics/ticks.h"

namespace chaosmap::chart {

/// Whether the value has a place on a scale of this kind.
bool can_show(Scale::Kind kind, double value);

/// A scale whose range is settled.
class Ruler {
 public:
  /// Holds the values that it can show, unless the scale has a range that it can show instead.
  Ruler(const Scale& scale, std::span<const double> values);

  /// From 0 at the low end to 1 at the high end, and finite however far outside. NaN for a value
  /// that cannot be shown.
  double position(double value) const;

  /// None if there was neither a value nor a range.
  Ticks ticks(int most) const;

  /// In the data's unit, or in decades.
  double length() const { return ends_.hi - ends_.lo; }

  /// The range keeps its middle.
  Ruler stretched_to(double length) const;

 private:
  bool logarithmic() const { return kind_ == Scale::Kind::logarithmic; }
  double coordinate(double value) const;

  Scale::Kind kind_;
  Range ends_ = {0, 1};  ///< Exponents, on a logarithmic scale.
  bool blank_ = false;
};

struct Projection {
  Ruler x, y;
  Rect area;

  /// Nothing for a point outside the area.
  std::optional<Point> place(Point point) const;

  /// The points that fall inside the area, as paths of one point each.
  std::vector<Path> dots(std::span<const Point> points) const;

  /// The line through the points, broken at gaps and cut where it leaves the area.
  std::vector<Path> lines(std::span<const Point> points) const;
};

}  // namespace chaosmap::chart
