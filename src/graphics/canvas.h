// Drawing on an image. Coordinates are pixels from the top left corner, so the first pixel's centre
// is (0.5, 0.5). Whatever falls outside the image is clipped.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "graphics/image.h"
#include "graphics/rows.h"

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

/// Points joined by straight lines. A single point is a dot.
using Path = std::vector<Point>;

/// Something to draw on: pixels, or a vector format.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual void fill(const Rect& rect, Rgb color) = 0;

  /// Anti-aliased, with square ends that stop at the two points.
  virtual void line(Point from, Point to, double thickness, Rgb color) = 0;

  /// Anti-aliased, with round ends and joins. The points must be finite.
  virtual void stroke(std::span<const Path> paths, double thickness, Rgb color) = 0;

  /// `anchor` is halfway up the capitals, and as far along the text as the style's `align` says.
  virtual void text(Point anchor, std::string_view text, const TextStyle& style) = 0;

  /// Covers `rect` with so many `pixels`: as many as it has, or `resolution` times that each way.
  virtual void picture(const Rect& rect, Size pixels, const RowSource& read) = 0;

  /// A vector format may be enlarged, and so has use for finer pictures.
  virtual int resolution() const { return 1; }

  /// The part of `rect` that shows; all zeros if none does.
  virtual Rect clipped(const Rect& rect) const { return rect; }
};

class Canvas final : public Surface {
 public:
  /// `image` may be a strip of a taller drawing, whose row `top` it starts with.
  explicit Canvas(Image& image, int top = 0) : image_(image), top_(top) {}

  void fill(const Rect& rect, Rgb color) override;
  void line(Point from, Point to, double thickness, Rgb color) override;
  void stroke(std::span<const Path> paths, double thickness, Rgb color) override;
  void text(Point anchor, std::string_view text, const TextStyle& style) override;
  void picture(const Rect& rect, Size pixels, const RowSource& read) override;
  Rect clipped(const Rect& rect) const override;

  /// Much quicker than a stroke, for one of many.
  void dot(Point center, double diameter, Rgb color);
  /// A stroke of light on a dark ground: no channel falls, so the order of strokes does not matter.
  void lighten(std::span<const Path> paths, double thickness, Rgb color);
  void paste(const Image& source, int left, int top);

 private:
  Rect bounds() const { return {0, top_, image_.width(), image_.height()}; }
  std::span<Rgb> row(int y) { return image_.row(y - top_); }
  void blend(int x, int y, Rgb color, double coverage);

  Image& image_;
  int top_;
};

}  // namespace chaosmap
