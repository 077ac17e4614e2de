#include "graphics/canvas.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphics/font.h"

namespace chaosmap {
namespace {

int nearest(double x) { return static_cast<int>(std::lround(x)); }

/// How much of a pixel centred on `x` lies between `lo` and `hi`.
double overlap(double x, double lo, double hi) {
  return std::max(std::min(x + 0.5, hi) - std::max(x - 0.5, lo), 0.0);
}

/// The first and one past the last of the pixels from `begin` to `end` that come within `reach` of
/// `a` to `b`.
std::pair<int, int> pixels_near(double a, double b, double reach, double begin, double end) {
  return {static_cast<int>(std::clamp(std::min(a, b) - reach, begin, end)),
          static_cast<int>(std::clamp(std::max(a, b) + reach + 1, begin, end))};
}

/// The part of `bounds` that holds every pixel within `reach` of the paths.
Rect area_near(std::span<const Path> paths, double reach, const Rect& bounds) {
  Point least{HUGE_VAL, HUGE_VAL};
  Point most{-HUGE_VAL, -HUGE_VAL};
  for (const Path& path : paths) {
    for (const auto& [x, y] : path) {
      least = {std::min(least.x, x), std::min(least.y, y)};
      most = {std::max(most.x, x), std::max(most.y, y)};
    }
  }
  const auto [left, right] = pixels_near(least.x, most.x, reach, bounds.left, bounds.right());
  const auto [top, bottom] = pixels_near(least.y, most.y, reach, bounds.top, bounds.bottom());
  return {left, top, right - left, bottom - top};
}

double share_before_anchor(Align align) {
  if (align == Align::start) return 0;
  return align == Align::middle ? 0.5 : 1;
}

double distance_to_segment(Point point, Point from, Point to) {
  const Point span = {to.x - from.x, to.y - from.y};
  const Point offset = {point.x - from.x, point.y - from.y};
  const double square = span.x * span.x + span.y * span.y;
  const double along = offset.x * span.x + offset.y * span.y;
  const double t = square > 0 ? std::clamp(along / square, 0.0, 1.0) : 0;
  const Point miss = {offset.x - t * span.x, offset.y - t * span.y};
  return std::sqrt(miss.x * miss.x + miss.y * miss.y);
}

/// Where a segment enters and leaves the level band within `reach` of `y`.
std::pair<double, double> crossing(Point from, Point to, double y, double reach) {
  if (from.y == to.y) return {from.x, to.x};
  const auto x_at = [&](double level) {
    return std::lerp(from.x, to.x, std::clamp((level - from.y) / (to.y - from.y), 0.0, 1.0));
  };
  return {x_at(y - reach), x_at(y + reach)};
}

/// How much of each pixel a round pen has covered. A pixel keeps the most that any one segment gave
/// it: blending segments one by one would darken every join.
class Stencil {
 public:
  Stencil(Rect area, double reach)
      : area_(area), reach_(reach), coverage_(index(area.left, area.bottom())) {}

  double coverage(int x, int y) const { return coverage_[index(x, y)]; }

  void add(Point from, Point to) {
    const auto [top, bottom] = pixels_near(from.y, to.y, reach_, area_.top, area_.bottom());
    for (int y = top; y < bottom; ++y) {
      const auto [enters, leaves] = crossing(from, to, y + 0.5, reach_);
      const auto [left, right] = pixels_near(enters, leaves, reach_, area_.left, area_.right());
      for (int x = left; x < right; ++x) {
        const double depth = reach_ - distance_to_segment({x + 0.5, y + 0.5}, from, to);
        float& covered = coverage_[index(x, y)];
        covered = std::max(covered, static_cast<float>(std::clamp(depth, 0.0, 1.0)));
      }
    }
  }

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y - area_.top) * area_.width + (x - area_.left);
  }

  Rect area_;
  double reach_;  ///< The pen touches the pixels whose centres are this near.
  std::vector<float> coverage_;
};

/// Calls `paint(x, y, coverage)` for each pixel in `bounds` that a round pen touches on the paths.
void follow(std::span<const Path> paths, double thickness, const Rect& bounds, const auto& paint) {
  const double reach = (thickness + 1) / 2;  // The edge fades over one pixel.
  const Rect area = area_near(paths, reach, bounds);
  Stencil stencil(area, reach);
  for (const Path& path : paths) {
    if (path.size() == 1) stencil.add(path[0], path[0]);
    for (std::size_t i = 1; i < path.size(); ++i) stencil.add(path[i - 1], path[i]);
  }
  for (int y = area.top; y < area.bottom(); ++y) {
    for (int x = area.left; x < area.right(); ++x) {
      if (const double coverage = stencil.coverage(x, y); coverage > 0) paint(x, y, coverage);
    }
  }
}

}  // namespace

void Canvas::fill(const Rect& rect, Rgb color) {
  const Rect area = clipped(rect);
  for (int y = area.top; y < area.bottom(); ++y) {
    std::ranges::fill(row(y).subspan(area.left, area.width), color);
  }
}

void Canvas::paste(const Image& source, int left, int top) {
  const Rect area = clipped({left, top, source.width(), source.height()});
  for (int y = area.top; y < area.bottom(); ++y) {
    std::ranges::copy(source.row(y - top).subspan(area.left - left, area.width),
                      row(y).begin() + area.left);
  }
}

void Canvas::picture(const Rect& rect, Size pixels, const RowSource& read) {
  const Rect shown = clipped(rect);
  Image line({pixels.width, 1});
  for (int y = shown.top; y < shown.bottom(); ++y) {
    read(y - rect.top, line.row(0));
    paste(line, rect.left, y);
  }
}

void Canvas::dot(Point center, double diameter, Rgb color) {
  const double reach = (diameter + 1) / 2;
  const auto [left, right] = pixels_near(center.x, center.x, reach, 0, image_.width());
  const auto [top, bottom] = pixels_near(center.y, center.y, reach, top_, bounds().bottom());
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const double depth = reach - distance_to_segment({x + 0.5, y + 0.5}, center, center);
      blend(x, y, color, std::min(depth, 1.0));
    }
  }
}

void Canvas::line(Point from, Point to, double thickness, Rgb color) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (length == 0) return;
  const Point direction = {(to.x - from.x) / length, (to.y - from.y) / length};
  const auto [left, right] = pixels_near(from.x, to.x, thickness + 1, 0, image_.width());
  const auto [top, bottom] = pixels_near(from.y, to.y, thickness + 1, top_, bounds().bottom());

  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Point offset = {x + 0.5 - from.x, y + 0.5 - from.y};
      const double along = offset.x * direction.x + offset.y * direction.y;
      const double across = offset.x * direction.y - offset.y * direction.x;
      blend(x, y, color,
            overlap(along, 0, length) * overlap(across, -thickness / 2, thickness / 2));
    }
  }
}

void Canvas::stroke(std::span<const Path> paths, double thickness, Rgb color) {
  follow(paths, thickness, bounds(),
         [&](int x, int y, double coverage) { blend(x, y, color, coverage); });
}

void Canvas::lighten(std::span<const Path> paths, double thickness, Rgb color) {
  follow(paths, thickness, bounds(), [&](int x, int y, double coverage) {
    Rgb& pixel = row(y)[x];
    for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b}) {
      const auto lit = static_cast<std::uint8_t>(nearest(coverage * color.*channel));
      pixel.*channel = std::max(pixel.*channel, lit);
    }
  });
}

void Canvas::text(Point anchor, std::string_view text, const TextStyle& style) {
  // The baseline starts on a pixel's corner, which keeps small text sharp.
  const int start = -nearest(share_before_anchor(style.align) * text_width(text, style.size));
  const int baseline = nearest(cap_height * style.size / 2);
  const int x = nearest(anchor.x);
  const int y = nearest(anchor.y);

  const auto box_of = [&](const Glyph& glyph) -> Rect {
    const int along = start + glyph.left;
    const int down = baseline + glyph.top;
    if (style.upward) return {x + down, y - along - glyph.width, glyph.height, glyph.width};
    return {x + along, y + down, glyph.width, glyph.height};
  };
  const auto shows = [&](const Glyph& glyph) { return clipped(box_of(glyph)).width > 0; };

  for (const Glyph& glyph : rasterize(text, style.size, shows)) {
    const Rect box = box_of(glyph);
    const Rect area = clipped(box);
    for (int row = area.top; row < area.bottom(); ++row) {
      for (int column = area.left; column < area.right(); ++column) {
        const int along = style.upward ? box.bottom() - 1 - row : column - box.left;
        const int down = style.upward ? column - box.left : row - box.top;
        blend(column, row, style.color, glyph.coverage[down * glyph.width + along] / 255.0);
      }
    }
  }
}

Rect Canvas::clipped(const Rect& rect) const {
  const int left = std::max(rect.left, 0);
  const int top = std::max(rect.top, top_);
  const int width = std::min(rect.right(), image_.width()) - left;
  const int height = std::min(rect.bottom(), bounds().bottom()) - top;
  return width > 0 && height > 0 ? Rect{left, top, width, height} : Rect{};
}

/// Blends in sRGB, which fonts are designed for. In linear light they look bold on a dark ground.
void Canvas::blend(int x, int y, Rgb color, double coverage) {
  if (coverage <= 0) return;
  const auto mix = [&](double under, double over) {
    return static_cast<std::uint8_t>(nearest(std::lerp(under, over, coverage)));
  };
  Rgb& pixel = row(y)[x];
  pixel = {mix(pixel.r, color.r), mix(pixel.g, color.g), mix(pixel.b, color.b)};
}

}  // namespace chaosmap
