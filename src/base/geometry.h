#pragma once

#include <cstdint>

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

/// A rectangle of a map's samples.
struct Region {
  std::int32_t left, top, width, height;

  std::int64_t samples() const { return std::int64_t{width} * height; }
};

}  // namespace chaosmap
