#include "graphics/chart/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "graphics/chart/projection.h"
#include "graphics/chart/theme.h"
#include "graphics/font.h"

namespace chaosmap::chart {
namespace {

using Style = Series::Style;

// In pixels.
constexpr double bold_line = 2.4;
constexpr double fine_line = 1.3;
constexpr double large_dot = 9;
constexpr double small_dot = 2.2;
constexpr double dash = 8;
constexpr double dash_period = 15;
constexpr int lowest_plot = 280;
constexpr int highest_plot = 500;
constexpr int bar_thickness = 24;
constexpr int bar_gap = 12;
constexpr int text_gap = 9;
constexpr int label_leading = 19;
constexpr int free_overhang = 16;  ///< Labels may reach this far into the gutter.

int round_up(double x) { return static_cast<int>(std::ceil(x)); }

Axis make_axis(Side side, int length, const Scale& scale, const Ruler& ruler) {
  return {side, length, scale.title, [&](int most) { return ruler.ticks(most); }, theme};
}

/// What the margins leave of a band, which is never less than a quarter.
Rect inset(const Rect& band, int left, int right) {
  left = std::min(left, band.width / 2);
  return {band.left + left, band.top, std::max(band.width - left - right, band.width / 4),
          band.height};
}

int margin_for(const Axis& x_axis) { return std::max(x_axis.overhang() - free_overhang, 0); }

void draw_frame(Surface& surface, const Rect& area) {
  surface.fill({area.left, area.top - 1, area.width + 1, 1}, grid_color);
  surface.fill({area.right(), area.top, 1, area.height}, grid_color);
}

void draw_spines(Surface& surface, const Rect& area) {
  surface.fill({area.left - 1, area.top - 1, 1, area.height + 1}, theme.faint_ink);
  surface.fill({area.left - 1, area.bottom(), area.width + 2, 1}, theme.faint_ink);
}

/// Lines of small text, as a block whose middle is level with `anchor`.
void draw_lines(Surface& surface, Point anchor, const std::vector<std::string>& lines, Rgb color,
                Align align) {
  anchor.y -= label_leading * (static_cast<double>(lines.size()) - 1) / 2;
  for (const std::string& line : lines) {
    surface.text(anchor, line, {small_text, color, align});
    anchor.y += label_leading;
  }
}

// Series.

/// The pattern runs on from one segment to the next, however short they are.
void add_dashes(std::vector<Path>& dashes, const Path& path) {
  dashes.push_back({path.front()});
  bool down = true;
  double next_change = dash;  // Measured from the start of the present segment.
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Point from = path[i - 1];
    const Point to = path[i];
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    while (next_change < length) {
      const double t = next_change / length;
      if (!down) dashes.emplace_back();
      dashes.back().push_back({std::lerp(from.x, to.x, t), std::lerp(from.y, to.y, t)});
      down = !down;
      next_change += down ? dash : dash_period - dash;
    }
    if (down) dashes.back().push_back(to);
    next_change -= length;
  }
}

struct Marks {
  std::vector<Path> lines, dots;

  bool empty() const { return lines.empty() && dots.empty(); }
};

Marks marks_of(std::span<const Point> points, Style style, const Projection& projection) {
  return {.lines = style == Style::dots ? std::vector<Path>() : projection.lines(points),
          .dots = projection.dots(points)};
}

Rgb paler(Rgb color) {
  const auto [lightness, a, b] = to_oklab(color);
  return to_rgb({std::lerp(lightness, 1.0, 0.55), 0.5 * a, 0.5 * b});
}

/// The more points there are, the finer the pen, so that a crowd keeps its structure.
void draw_marks(Surface& surface, const Marks& marks, std::size_t points, Style style, Rgb color) {
  const auto count = static_cast<double>(points);
  if (style == Style::dashed) {
    std::vector<Path> dashes;
    for (const Path& line : marks.lines) add_dashes(dashes, line);
    surface.stroke(dashes, bold_line, color);
  } else if (style != Style::dots) {
    surface.stroke(marks.lines, count > 500 ? fine_line : bold_line, color);
  }
  const bool lone_point = marks.lines.size() == 1 && marks.lines[0].size() == 1;
  if (style == Style::dots || style == Style::line_and_dots || lone_point) {
    const double diameter = 16 / std::pow(count + 1, 0.2);
    surface.stroke(marks.dots, std::clamp(diameter, small_dot, large_dot), color);
  }
}

/// One coordinate of every point that is not a gap.
std::vector<double> coordinates(const Panel& panel, double Point::* coordinate) {
  std::vector<double> values;
  for (const Series& series : panel.series) {
    for (const Point& point : series.points) {
      const bool shown = can_show(panel.x.kind, point.x) && can_show(panel.y.kind, point.y);
      if (shown) values.push_back(point.*coordinate);
    }
  }
  return values;
}

Projection with_equal_units(const Projection& projection) {
  const auto& [x, y, area] = projection;
  const double per_pixel = std::max(x.length() / area.width, y.length() / area.height);
  return {x.stretched_to(per_pixel * area.width), y.stretched_to(per_pixel * area.height), area};
}

Projection fit_series(const Panel& panel, const Rect& band) {
  const Ruler x(panel.x, coordinates(panel, &Point::x));
  const Ruler y(panel.y, coordinates(panel, &Point::y));
  Projection fit = {x, y, band};
  // The margins depend on the labels and the labels on the margins, but only weakly.
  for (int pass = 0; pass < 2; ++pass) {
    const int left = make_axis(Side::left, band.height, panel.y, fit.y).depth();
    const int right = margin_for(make_axis(Side::bottom, fit.area.width, panel.x, fit.x));
    fit = {x, y, inset(band, left, right)};
    if (panel.equal_units) fit = with_equal_units(fit);
  }
  return fit;
}

void draw_series(Surface& surface, const Panel& panel, const Rect& band) {
  const Projection projection = fit_series(panel, band);
  const Rect& area = projection.area;
  std::vector<std::array<Marks, 2>> marks;  // Each series has firm marks, then pale ones.
  bool empty = true;
  for (const Series& series : panel.series) {
    const std::span points(series.points);
    const std::size_t split = std::min(series.pale_from.value_or(points.size()), points.size());
    // A pale line begins at the last firm point, so that the two join.
    const bool joins = series.style != Style::dots && split > 0 && split < points.size();
    marks.push_back(
        {marks_of(points.first(split), series.style, projection),
         marks_of(points.subspan(joins ? split - 1 : split), series.style, projection)});
    empty = empty && std::ranges::all_of(marks.back(), &Marks::empty);
  }

  draw_frame(surface, area);
  const std::array axes = {make_axis(Side::bottom, area.width, panel.x, projection.x),
                           make_axis(Side::left, area.height, panel.y, projection.y)};
  for (const Axis& axis : axes) {
    if (!empty) axis.draw_grid(surface, area, grid_color);
  }
  draw_spines(surface, area);
  for (const Axis& axis : axes) axis.draw(surface, area);

  for (std::size_t i = 0; i < marks.size(); ++i) {
    const auto& [firm, pale] = marks[i];
    const std::size_t points = firm.dots.size() + pale.dots.size();
    const Rgb color = series_color(panel, i);
    if (!pale.empty()) draw_marks(surface, pale, points, panel.series[i].style, paler(color));
    draw_marks(surface, firm, points, panel.series[i].style, color);
  }
  if (empty) {
    draw_lines(surface, {area.left + area.width / 2.0, area.top + area.height / 2.0},
               wrap(panel.if_empty, small_text, 0.85 * area.width), theme.faint_ink, Align::middle);
  }
}

// Bars.

std::vector<std::string> label_lines(const Bar& bar, int panel_width) {
  return wrap(bar.label, small_text, 0.45 * panel_width);
}

int bars_height(const Panel& panel, int width) {
  int pitch = bar_thickness;
  for (const Bar& bar : panel.bars) {
    pitch = std::max(pitch, label_leading * static_cast<int>(label_lines(bar, width).size()));
  }
  return (pitch + bar_gap) * static_cast<int>(panel.bars.size());
}

/// Starts at zero or, since a logarithmic scale has none, well below the shortest bar.
Ruler bar_ruler(const Panel& panel) {
  const bool logarithmic = panel.x.kind == Scale::Kind::logarithmic;
  std::vector<double> values;
  for (const Bar& bar : panel.bars) {
    values.push_back(bar.value);
    values.push_back(logarithmic ? bar.value / 2 : 0);
  }
  return {panel.x, values};
}

/// Where a bar starts and ends on the ruler. A value that cannot be shown has no length.
Range bar_span(const Bar& bar, const Ruler& ruler) {
  const auto place = [&](double value, double otherwise) {
    const double position = ruler.position(value);
    return std::isnan(position) ? otherwise : std::clamp(position, 0.0, 1.0);
  };
  const double base = place(0, 0);
  const double tip = place(bar.value, base);
  return {std::min(base, tip), std::max(base, tip)};
}

/// Leaves room for the labels on the left, and for every note after its bar.
Rect fit_bars(const Panel& panel, const Ruler& ruler, const Rect& band) {
  double labels = 0;
  for (const Bar& bar : panel.bars) {
    for (const std::string& line : label_lines(bar, band.width)) {
      labels = std::max(labels, text_width(line, small_text));
    }
  }
  const int left = round_up(labels) + text_gap;
  const int room = band.width - left;
  int right = margin_for(make_axis(Side::bottom, room, panel.x, ruler));
  for (const Bar& bar : panel.bars) {
    const double longest_bar = room - text_gap - text_width(bar.note, small_text);
    const double end = std::max(bar_span(bar, ruler).hi, 0.01);
    right = std::max(right, room - static_cast<int>(longest_bar / end));
  }
  return inset(band, left, right);
}

void draw_bars(Surface& surface, const Panel& panel, const Rect& band) {
  const Ruler ruler = bar_ruler(panel);
  const Rect area = fit_bars(panel, ruler, band);
  const Axis axis = make_axis(Side::bottom, area.width, panel.x, ruler);
  axis.draw_grid(surface, area, grid_color);
  draw_spines(surface, area);
  axis.draw(surface, area);

  const double pitch = area.height / static_cast<double>(panel.bars.size());
  double middle = area.top + pitch / 2;
  for (const Bar& bar : panel.bars) {
    const auto [lo, hi] = bar_span(bar, ruler);
    const int left = area.left + round_up(lo * area.width);
    const int right = area.left + round_up(hi * area.width);
    surface.fill({left, round_up(middle) - bar_thickness / 2, right - left, bar_thickness},
                 nth_color(bar.group));
    draw_lines(surface, {static_cast<double>(area.left - text_gap), middle},
               label_lines(bar, band.width), theme.ink, Align::end);
    surface.text({static_cast<double>(right + text_gap), middle}, bar.note,
                 {small_text, theme.ink});
    middle += pitch;
  }
}

}  // namespace

int plot_height(const Panel& panel, int width) {
  if (!panel.bars.empty()) return bars_height(panel, width);
  return std::clamp(2 * width / 3, lowest_plot, highest_plot);
}

void draw_plot(Surface& surface, const Panel& panel, const Rect& band) {
  if (panel.bars.empty()) {
    draw_series(surface, panel, band);
  } else {
    draw_bars(surface, panel, band);
  }
}

Rgb series_color(const Panel& panel, std::size_t index) {
  const auto earlier = std::span(panel.series).first(index);
  const auto taken = std::ranges::count_if(earlier, [](const Series& s) { return !s.color; });
  return panel.series[index].color.value_or(nth_color(taken));
}

void draw_sample(Surface& surface, Point from, double length, Style style, Rgb color) {
  const Path line = {from, {from.x + length, from.y}};
  const Path dot = {{from.x + length / 2, from.y}};
  draw_marks(surface, {{line}, {dot}}, 1, style, color);
}

}  // namespace chaosmap::chart
