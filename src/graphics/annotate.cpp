//       title
//       subtitle
//      +--------+  +-+
//    y |  map   |  | | colour bar
//      +--------+  +-+
//          x
//       key
#include "graphics/annotate.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "graphics/axis.h"
#include "graphics/canvas.h"
#include "graphics/font.h"

namespace chaosmap {
namespace {

// In ems.
constexpr double margin = 1.4;
constexpr double gap = 0.8;
constexpr double title_size = 1.45;
constexpr double note_size = 0.9;
constexpr double leading = 1.45;
constexpr double bar_width = 1.1;
constexpr double shortest_bar = 11;
constexpr double square_side = 8;
constexpr double shortest_line = 26;
constexpr double swatch_size = 0.9;
constexpr double key_indent = 1.4;

/// Text grows with the map's area, so that it suits a thin strip too, but never falls below
/// legible.
Theme theme_for(Size map, Tone tone) {
  const double side = std::sqrt(static_cast<double>(map.width) * map.height);
  return Theme::of(tone, std::max(side / 54, 14.0));
}

Axis map_axis(Side side, int length, const AxisLabel& label, Theme theme) {
  const auto ticker = [&](int most) { return map_ticks(label, most); };
  return {side, length, label.title, ticker, theme};
}

Axis bar_axis(int length, std::string_view title, const ColorScale& scale, Theme theme) {
  const auto ticker = [&](int most) { return bar_ticks(scale, most); };
  return {Side::right, length, title, ticker, theme};
}

int round_up(double x) { return static_cast<int>(std::ceil(x)); }

/// The place that is `clearance` past `from`, once that has grown enough to reach `wanted`.
int keep_clear(int& clearance, int from, int wanted) {
  clearance = std::max(clearance, wanted - from);
  return from + clearance;
}

Axis color_axis(int bar_length, const Annotation& annotation, Theme theme) {
  if (annotation.pair) {
    return map_axis(Side::right, theme.pixels(square_side), annotation.pair->back(), theme);
  }
  const ColorMap& colors = annotation.colors;
  const ColorScale scale = colors.shading().times.value_or(colors.scale());
  return bar_axis(bar_length, annotation.color_title, scale, theme);
}

/// Lays the annotation out from top to bottom when made, and draws it on request.
class Figure {
 public:
  Figure(Size map, const Annotation& annotation, const Clearances& least = {})
      : annotation_(annotation),
        clearances_(least),
        theme_(theme_for(map, annotation.tone)),
        map_{.width = map.width, .height = map.height},
        has_bar_(annotation.colors.scale().labels == 0 || annotation.colors.shading().times),
        bar_{.width = has_bar_ ? theme_.pixels(annotation.pair ? square_side : bar_width) : 0,
             .height = std::max(map.height, has_bar_ ? theme_.pixels(shortest_bar) : 0)},
        x_axis_(map_axis(Side::bottom, map.width, annotation.x, theme_)),
        y_axis_(map_axis(Side::left, map.height, annotation.y, theme_)),
        bar_axis_(color_axis(bar_.height, annotation, theme_)) {
    if (annotation.pair) {
      square_axis_ = map_axis(Side::bottom, bar_.width, annotation.pair->front(), theme_);
    }
    place_columns();
    size_.height = theme_.pixels(margin);
    add_paragraph(wrap_title, annotation.title, title_size, theme_.ink);
    add_paragraph(wrap, annotation.subtitle, note_size, theme_.faint_ink);
    add_map_and_bar();
    add_key();
    size_.width += theme_.pixels(margin);
    size_.height += theme_.pixels(margin - 0.4);  // The last line brings some space of its own.
    size_.width = keep_clear(clearances_.right, bar_.right(), size_.width);
    size_.height = keep_clear(clearances_.bottom, bar_.bottom() + clearances_.below, size_.height);
  }

  Size size() const { return size_; }
  const Clearances& clearances() const { return clearances_; }

  void draw(Surface& surface, const MapDrawer& draw_map) const {
    draw_paper(surface);
    draw_frame(surface, map_);
    draw_map(map_);
    x_axis_.draw(surface, map_);
    y_axis_.draw(surface, map_);
    if (square_axis_) {
      draw_square(surface, *square_axis_);
    } else if (has_bar_) {
      draw_bar(surface);
    }
    for (const Swatch& swatch : swatches_) draw_swatch(surface, swatch);
    for (const auto& [anchor, text, style] : lines_) surface.text(anchor, text, style);
  }

 private:
  struct Line {
    Point anchor;
    std::string text;
    TextStyle style;
  };

  struct Swatch {
    Rect rect;
    std::optional<Color> color;  ///< With none, it shows the whole ramp, dimmed.
  };

  struct Entry {
    std::optional<Color> color;
    std::string label;
  };

  void place_columns() {
    // Beside a small map, the y axis's title hangs down to that of the x axis, and must clear it.
    if (y_axis_.overhang() > theme_.pixels(2.4) &&
        x_axis_.overhang() > y_axis_.depth() - theme_.pixels(1.2)) {
      y_axis_.deepen_to(x_axis_.overhang() + theme_.pixels(2));
    }
    map_.left = theme_.pixels(margin) + std::max(y_axis_.depth(), x_axis_.overhang());
    map_.left = keep_clear(clearances_.left, 0, map_.left);
    bar_.left =
        map_.right() + std::max(theme_.pixels(1.5), x_axis_.overhang() + theme_.pixels(gap));
    if (square_axis_) bar_.left += square_axis_->overhang();
    bar_.left = keep_clear(clearances_.between, map_.right(), bar_.left);
    size_.width = bar_.right() + (has_bar_ ? bar_axis_.depth() : 0);
    line_width_ = std::max(size_.width - map_.left, theme_.pixels(shortest_line));
  }

  /// Places text in the line that starts at the figure's present bottom.
  void add_text(int left, const std::string& text, double ems, Rgb color) {
    const double size = ems * theme_.em;
    const Point anchor = {static_cast<double>(left), size_.height + leading * size / 2};
    lines_.push_back({anchor, text, {size, color}});
    size_.width = std::max(size_.width, left + round_up(text_width(text, size)));
  }

  void add_paragraph(const auto& wrapped, const std::string& text, double ems, Rgb color) {
    for (const std::string& line : wrapped(text, ems * theme_.em, line_width_)) {
      add_text(map_.left, line, ems, color);
      size_.height += theme_.pixels(leading * ems);
    }
  }

  /// The two share a middle line, since the bar is longer than a very low map.
  void add_map_and_bar() {
    const int inset = (bar_.height - map_.height) / 2;
    const int overhang = std::max(bar_axis_.overhang(), y_axis_.overhang() - inset);
    bar_.top = size_.height + std::max(theme_.pixels(gap), overhang);
    bar_.top = keep_clear(clearances_.top, 0, bar_.top);
    map_.top = bar_.top + inset;
    size_.height = std::max(map_.bottom() + x_axis_.depth(), bar_.bottom() + overhang);
    size_.height = keep_clear(clearances_.below, bar_.bottom(), size_.height);
  }

  std::vector<Entry> key_entries() const {
    std::vector<Entry> entries;
    entries.reserve(annotation_.key.size() + 1);
    for (const auto& [status, label, value] : annotation_.key) {
      const ColorMap& colors = annotation_.colors;
      entries.push_back(
          {status == Status::value ? Color(colors(value)) : colors.palette().without_value(status),
           label});
    }
    if (!annotation_.dimmed_label.empty()) entries.push_back({.label = annotation_.dimmed_label});
    return entries;
  }

  /// Entries run on, and start a new line when one is full.
  void add_key() {
    const std::vector<Entry> entries = key_entries();
    if (entries.empty()) return;
    const int line_height = theme_.pixels(leading * note_size);
    const int side = theme_.pixels(swatch_size);
    const int indent = theme_.pixels(key_indent);
    size_.height += theme_.pixels(gap);
    int used = 0;
    for (const auto& [color, label] : entries) {
      const int width = indent + round_up(text_width(label, note_size * theme_.em));
      if (used > 0 && used + width > line_width_) {
        used = 0;
        size_.height += line_height;
      }
      const int left = map_.left + used;
      swatches_.push_back({{left, size_.height + (line_height - side) / 2, side, side}, color});
      add_text(left + indent, label, note_size, theme_.faint_ink);
      used += width + theme_.pixels(2 * gap);
    }
    size_.height += line_height;
    size_.width = std::max(size_.width, map_.left + line_width_);
  }

  /// A translucent map gets paper only around it, so that it stays translucent.
  void draw_paper(Surface& surface) const {
    const auto [width, height] = size_;
    if (!annotation_.colors.palette().translucent) {
      surface.fill({0, 0, width, height}, theme_.paper);
      return;
    }
    for (const Rect& side : {Rect{0, 0, width, map_.top}, Rect{0, 0, map_.left, height},
                             Rect{0, map_.bottom(), width, height - map_.bottom()},
                             Rect{map_.right(), 0, width - map_.right(), height}}) {
      surface.fill(side, theme_.paper);
    }
  }

  void draw_frame(Surface& surface, const Rect& rect) const {
    const int thickness = theme_.line_thickness();
    const Rect outer = rect.grown(thickness);
    for (const Rect& side : {Rect{outer.left, outer.top, outer.width, thickness},
                             Rect{outer.left, rect.bottom(), outer.width, thickness},
                             Rect{outer.left, rect.top, thickness, rect.height},
                             Rect{rect.right(), rect.top, thickness, rect.height}}) {
      surface.fill(side, theme_.faint_ink);
    }
  }

  void draw_swatch(Surface& surface, const Swatch& swatch) const {
    const auto& [rect, color] = swatch;
    const ColorMap& colors = annotation_.colors;
    draw_frame(surface, rect);
    if (surface.clipped(rect).height == 0) return;
    if (color) {
      fill_over_checks(surface, rect, *color);
      return;
    }
    for (int column = 0; column < rect.width; ++column) {
      const Rgb dimmed = colors.palette().dimmed(colors.along((column + 0.5) / rect.width));
      surface.fill({rect.left + column, rect.top, rect.width - column, rect.height}, dimmed);
    }
  }

  /// Grey checks show through a colour that is not opaque, as they do in a picture editor.
  static void fill_over_checks(Surface& surface, const Rect& rect, const Color& color) {
    const auto over = [&](double grey) {
      const auto mix = [&](double part) { return std::lerp(grey, part, color.alpha); };
      return to_rgb(Color(mix(color.r), mix(color.g), mix(color.b)));
    };
    surface.fill(rect, over(0.8));
    if (color.alpha >= 1) return;
    const int half = rect.width / 2;
    surface.fill({rect.left, rect.top, half, half}, over(0.5));
    surface.fill({rect.left + half, rect.top + half, rect.width - half, rect.height - half},
                 over(0.5));
  }

  void draw_bar(Surface& surface) const {
    draw_frame(surface, bar_);
    const Rect shown = surface.clipped(bar_);
    for (int y = shown.top; y < shown.bottom(); ++y) {
      const Rgb color = annotation_.colors.along(1 - (y - bar_.top + 0.5) / bar_.height);
      // Each row lies under the next ones too, or a vector format would show seams between them.
      surface.fill({bar_.left, y, bar_.width, std::min(bar_.bottom() - y, 4)}, color);
    }
    if (annotation_.landmark) draw_landmark(surface, *annotation_.landmark);
    bar_axis_.draw(surface, bar_);
  }

  void draw_square(Surface& surface, const Axis& bottom) const {
    const Rect square{bar_.left, bar_.top, bar_.width, bar_.width};
    draw_frame(surface, square);
    surface.picture(square, {square.width, square.height}, [&](int y, std::span<Rgb> row) {
      for (int x = 0; x < square.width; ++x) {
        row[x] = to_rgb(annotation_.colors.palette().of_pair((x + 0.5) / square.width,
                                                             1 - (y + 0.5) / square.height));
      }
    });
    bottom.draw(surface, square);
    bar_axis_.draw(surface, square);
  }

  /// Ink edged with paper shows against any colour.
  void draw_landmark(Surface& surface, double value) const {
    const ColorScale& scale = annotation_.colors.scale();
    if (value <= scale.lo || value >= scale.hi) return;
    const int thickness = theme_.line_thickness();
    const int y = bar_.bottom() - round_up(scale.share_of(value) * bar_.height);
    surface.fill({bar_.left, y - 2 * thickness, bar_.width, 4 * thickness}, theme_.paper);
    surface.fill({bar_.left, y - thickness, bar_.width, 2 * thickness}, theme_.ink);
  }

  const Annotation& annotation_;
  Clearances clearances_;
  Theme theme_;
  Rect map_;
  bool has_bar_;
  Rect bar_;
  Axis x_axis_, y_axis_, bar_axis_;
  std::optional<Axis> square_axis_;
  Size size_;
  int line_width_ = 0;
  std::vector<Line> lines_;
  std::vector<Swatch> swatches_;
};

}  // namespace

Ticks map_ticks(const AxisLabel& label, int most) {
  const Wide center = {label.center, label.center_rest};
  const double width = label.width;
  // In a window this narrow for its place, a double's rounding would move a tick by a pixel.
  constexpr double deep = 0x1p-42;
  if (label.logarithmic) {
    if (width < deep * std::max(std::abs(center.hi), 1.0))
      return deep_log_ticks(center, width, most);
    return log_ticks(std::exp(center.hi - width / 2), std::exp(center.hi + width / 2), most);
  }
  if (width < deep * std::abs(center.hi)) return deep_ticks(center, width, most);
  if (label.degrees) return degree_ticks(center.hi, width, most);
  return (label.angle ? angle_ticks : linear_ticks)(center.hi, width, most);
}

Ticks bar_ticks(const ColorScale& scale, int most) {
  if (scale.logarithmic) return log_ticks(scale.lo, scale.hi, most);
  return linear_ticks(std::midpoint(scale.lo, scale.hi), scale.hi - scale.lo, most);
}

void Clearances::include(const Clearances& other) {
  for (const auto side : {&Clearances::left, &Clearances::between, &Clearances::right,
                          &Clearances::top, &Clearances::below, &Clearances::bottom}) {
    this->*side = std::max(this->*side, other.*side);
  }
}

Clearances clearances_of(Size map, const Annotation& annotation) {
  return Figure(map, annotation).clearances();
}

Image annotate(const Image& map, const Annotation& annotation, const Clearances& least) {
  const Figure figure(map.size(), annotation, least);
  Image image(figure.size());
  Canvas canvas(image);
  figure.draw(canvas, [&](const Rect& place) { canvas.paste(map, place.left, place.top); });
  return image;
}

void annotate_on(Surface& surface, Size map, const MapDrawer& draw_map,
                 const Annotation& annotation) {
  Figure(map, annotation).draw(surface, draw_map);
}

void annotate_in_strips(Size map, PixelFormat format, const PixelSource& read,
                        const Annotation& annotation, int rows, const PixelSink& take) {
  const Figure figure(map, annotation);
  const auto [width, height] = figure.size();
  for (int top = 0; top < height; top += rows) {
    Image margins({width, std::min(rows, height - top)});
    Canvas canvas(margins, top);
    Rect place;
    figure.draw(canvas, [&](const Rect& of_map) { place = of_map; });

    std::vector<std::byte> strip = widened(margins.pixels(), format);
    const Rect shown = canvas.clipped(place);
    for (int y = shown.top; y < shown.bottom(); ++y) {
      const std::size_t first = static_cast<std::size_t>(y - top) * width + place.left;
      read(y - place.top,
           std::span(strip).subspan(first * format.bytes(), map.width * format.bytes()));
    }
    take(strip);
  }
}

Size annotated_size(Size map, const Annotation& annotation, const Clearances& least) {
  return Figure(map, annotation, least).size();
}

}  // namespace chaosmap
