#pragma once

namespace chaosmap {

struct Point {
  double x, y;

  bool operator==(const Point&) const = default;
};

struct Range {
  double lo, hi;

  bool operator==(const Range&) const = default;
};

/// In pixels.
struct Size {
  int width = 0, height = 0;

  bool operator==(const Size&) const = default;
};

}  // namespace chaosmap
