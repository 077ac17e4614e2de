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

  /// Turned half a turn about the centre of a map of this size.
  Region reflected(std::int32_t map_width, std::int32_t map_height) const {
    return {map_width - left - width, map_height - top - height, width, height};
  }
};

}  // namespace chaosmap
