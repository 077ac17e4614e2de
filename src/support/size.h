#pragma once

namespace chaosmap {

/// In pixels.
struct Size {
  int width = 0, height = 0;

  bool operator==(const Size&) const = default;
};

}  // namespace chaosmap
