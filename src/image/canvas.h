// Drawing on an image. Coordinates are pixels from the top left corner, so the first pixel's centre
// is (0.5, 0.5). Whatever falls outside the image is clipped.
#pragma once

#include <string_view>

#include "image/image.h"

namespace chaosmap {

struct Rect {
  int left = 0, top = 0, width = 0, height = 0;

  int right() const { return left + width; }
  int bottom() const { return top + height; }
  Rect grown(int by) const { return {left - by, top - by, width + 2 * by, height + 2 * by}; }
};

enum class Align { start, middle, end };

struct TextStyle {
  double size;  ///< The em, in pixels.
  Rgb color;
  Align align = Align::start;
  bool upward = false;  ///< Turned to read from the bottom to the top.
};

class Canvas {
 public:
  explicit Canvas(Image& image) : image_(image) {}

  void fill(const Rect& rect, Rgb color);
  void paste(const Image& source, int left, int top);

  /// Anti-aliased, with square ends that stop at the two points.
  void line(Point from, Point to, double thickness, Rgb color);

  /// `anchor` is halfway up the capitals, and as far along the text as the style's `align` says.
  void text(Point anchor, std::string_view text, const TextStyle& style);

 private:
  Rect clipped(const Rect& rect) const;
  void blend(int x, int y, Rgb color, double coverage);

  Image& image_;
};

}  // namespace chaosmap
