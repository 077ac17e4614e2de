#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/output_file.h"
#include "graphics/canvas.h"
#include "graphics/pixels.h"

namespace chaosmap {

/// Writes each mark as one element of an SVG file, and each picture as a PNG inside it.
class Svg final : public Surface {
 public:
  /// Unless the recipe is empty, it comes first, as metadata. A `dpi` gives it a size in inches.
  Svg(OutputFile& file, Size size, std::string_view recipe = "", std::optional<double> dpi = {});

  void fill(const Rect& rect, Rgb color) override;
  void line(Point from, Point to, double thickness, Rgb color) override;
  void stroke(std::span<const Path> paths, double thickness, Rgb color) override;
  void text(Point anchor, std::string_view text, const TextStyle& style) override;
  void picture(const Rect& rect, Size pixels, const RowSource& read) override;
  int resolution() const override { return 2; }

  /// A picture of any format.
  void picture(const Rect& rect, Size pixels, PixelFormat format, const PixelSource& read);

  /// Call after the last mark.
  void end();

 private:
  OutputFile& file_;
};

/// The recipe of an SVG that begins with these bytes, if they hold one.
std::optional<std::string> svg_recipe(std::string_view beginning);

}  // namespace chaosmap
