#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/geometry.h"
#include "graphics/color.h"

namespace chaosmap {

/// A rectangle of sRGB pixels. Row 0 is the top.
class Image {
 public:
  explicit Image(Size size, Rgb fill = {}) : size_(size), pixels_(offset(size.height), fill) {}

  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }

  std::span<const Rgb> pixels() const { return pixels_; }
  std::span<const Rgb> row(int y) const { return pixels().subspan(offset(y), size_.width); }
  std::span<Rgb> row(int y) { return std::span(pixels_).subspan(offset(y), size_.width); }

  bool operator==(const Image&) const = default;

 private:
  std::size_t offset(int y) const { return static_cast<std::size_t>(y) * size_.width; }

  Size size_;
  std::vector<Rgb> pixels_;
};

}  // namespace chaosmap
