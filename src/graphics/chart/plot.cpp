#include "graphics/chart/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <vector>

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
constexpr double smallest_dot = 1;
constexpr double error_cap = 5;  ///< To either side.
constexpr double dash = 8;
constexpr double dash_period = 15;
constexpr int lowest_plot = 280;
constexpr int highest_plot = 500;
constexpr int bar_thickness = 24;
constexpr int bar_gap = 12;
constexpr int text_gap = 9;
constexpr int label_leading = 19;
constexpr int free_overhang = 16;  ///< Labels may reach this far into the gutter.

/// More dots than this are drawn as a picture. Each would take 20 bytes of a vector format.
constexpr std::size_t most_vector_dots = 20'000;

int round_up(double x) { return static_cast<int>(std::ceil(x)); }

/// A panel's scales as a look has them, and its theme.
struct Frame {
  Scale x, y;
  Theme theme;

  Axis axis(Side side, int length, const Ruler& ruler) const {
    const auto ticker = [&](int most) { return ruler.ticks(most); };
    return {side, length, (side == Side::bottom ? x : y).title, ticker, theme};
  }
};

Scale as_seen(const Scale& scale, const Look& look) {
  if (!look.degrees || scale.kind != Scale::Kind::angle) return scale;
  return {title_in_degrees(scale.title), Scale::Kind::angle_in_degrees, scale.range};
}

/// Colours are chosen for white paper, and the dark ones would vanish on black.
Rgb on_paper(Rgb color, const Theme& theme) {
  const auto [lightness, a, b] = to_oklab(color);
  return theme.tone == Tone::dark && lightness < 0.6 ? to_rgb({1.2 - lightness, a, b}) : color;
}

/// Each turns the last one's hue by the golden angle, so that none is like its neighbours.
Rgb scatter_color(std::size_t n) {
  const double lightness = 0.5 + 0.1 * static_cast<double>(n % 3);
  return to_rgb(oklch(lightness, 0.16, 255 + 137.5 * static_cast<double>(n)));
}

/// What the margins leave of a band, which is never less than a quarter.
Rect inset(const Rect& band, int left, int right) {
  left = std::min(left, band.width / 2);
  return {band.left + left, band.top, std::max(band.width - left - right, band.width / 4),
          band.height};
}

int margin_for(const Axis& x_axis) { return std::max(x_axis.overhang() - free_overhang, 0); }

void draw_frame(Surface& surface, const Rect& area, const Theme& theme) {
  surface.fill({area.left, area.top - 1, area.width + 1, 1}, theme.grid);
  surface.fill({area.right(), area.top, 1, area.height}, theme.grid);
}

void draw_spines(Surface& surface, const Rect& area, const Theme& theme) {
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

std::vector<Point> staircase(std::span<const Point> points) {
  std::vector<Point> corners;
  for (const Point point : points) {
    if (!corners.empty()) corners.push_back({point.x, corners.back().y});
    corners.push_back(point);
  }
  return corners;
}

/// A scatter and a histogram have none: they are drawn as they are gone through.
Marks marks_of(std::span<const Point> points, Style style, const Projection& projection) {
  if (style == Style::scatter || style == Style::histogram) return {};
  Marks marks{.dots = projection.dots(points)};
  if (style == Style::steps) {
    marks.lines = projection.lines(staircase(points));
  } else if (style != Style::dots) {
    marks.lines = projection.lines(points);
  }
  return marks;
}

Rgb paler(Rgb color, const Theme& theme) {
  const auto [lightness, a, b] = to_oklab(color);
  const double paper = theme.tone == Tone::dark ? 0.18 : 1;
  return to_rgb({std::lerp(lightness, paper, 0.55), 0.5 * a, 0.5 * b});
}

double dot_diameter(std::size_t points, double least) {
  return std::clamp(16 / std::pow(static_cast<double>(points + 1), 0.2), least, large_dot);
}

/// The more points there are, the finer the pen, so that a crowd keeps its structure.
void draw_marks(Surface& surface, const Marks& marks, std::size_t points, Style style, Rgb color) {
  if (style == Style::dashed) {
    std::vector<Path> dashes;
    for (const Path& line : marks.lines) add_dashes(dashes, line);
    surface.stroke(dashes, bold_line, color);
  } else if (style != Style::dots) {
    surface.stroke(marks.lines, points > 500 ? fine_line : bold_line, color);
  }
  const bool lone_point = marks.lines.size() == 1 && marks.lines[0].size() == 1;
  if (style == Style::dots || style == Style::line_and_dots || lone_point) {
    surface.stroke(marks.dots, dot_diameter(points, small_dot), color);
  }
}

/// Where a value is on the y axis of the area, or the nearer edge. What a logarithmic scale cannot
/// show is at the bottom.
double level_of(double value, const Projection& projection) {
  const double position = projection.y.position(value);
  const double share = std::isnan(position) ? 0 : std::clamp(position, 0.0, 1.0);
  return projection.area.bottom() + 0.5 - share * (projection.area.height + 1);
}

void draw_errors(Surface& surface, const Series& series, const Projection& projection, Rgb color) {
  std::vector<Path> strokes;
  for (std::size_t i = 0; i < std::min(series.errors.size(), series.points.size()); ++i) {
    const auto middle = projection.place(series.points[i]);
    const auto [lo, hi] = series.errors[i];
    if (!middle || !(lo < hi)) continue;
    const double x = middle->x;
    strokes.push_back({{x, level_of(lo, projection)}, {x, level_of(hi, projection)}});
    for (const double end : {lo, hi}) {
      if (const auto cap = projection.place({series.points[i].x, end}))
        strokes.push_back({{x - error_cap, cap->y}, {x + error_cap, cap->y}});
    }
  }
  if (!strokes.empty()) surface.stroke(strokes, fine_line, color);
}

void draw_histogram(Surface& surface, const Series& series, const Projection& projection,
                    Rgb color) {
  const Rect& area = projection.area;
  const auto row_of = [&](double y) {
    return std::clamp(round_up(level_of(y, projection) - 0.5), area.top, area.bottom());
  };
  for (std::size_t i = 1; i < series.points.size(); ++i) {
    const auto [x, height] = series.points[i - 1];
    const double from = projection.x.position(x);
    const double to = projection.x.position(series.points[i].x);
    if (!(from < to) || std::isnan(height)) continue;
    const int left = round_up(std::clamp(from, 0.0, 1.0) * area.width);
    const int right = round_up(std::clamp(to, 0.0, 1.0) * area.width);
    const int top = std::min(row_of(height), row_of(0));
    const int gap = right - left > 5 ? 1 : 0;
    surface.fill({area.left + left, top, right - left - gap, std::abs(row_of(height) - row_of(0))},
                 color);
  }
}

/// How many of the points of the panel's series of this style are in the area.
std::size_t count_shown(const Panel& panel, Style style, const Projection& projection) {
  std::size_t count = 0;
  for (const Series& series : panel.series) {
    if (series.style != style) continue;
    count += std::ranges::count_if(
        series.points, [&](Point point) { return projection.place(point).has_value(); });
  }
  return count;
}

/// The panel's scatters, as a picture that fills the area.
void draw_crowd(Surface& surface, const Panel& panel, const Projection& projection, double diameter,
                const Theme& theme) {
  const Rect& area = projection.area;
  const int scale = surface.resolution();
  Image image({scale * area.width, scale * area.height}, theme.paper);
  Canvas canvas(image);
  for (std::size_t i = 0; i < panel.series.size(); ++i) {
    if (panel.series[i].style != Style::scatter) continue;
    const Rgb color = series_color(panel, i, theme);
    for (const Point point : panel.series[i].points) {
      const auto at = projection.place(point);
      if (!at) continue;
      canvas.dot({scale * (at->x - area.left), scale * (at->y - area.top)}, scale * diameter,
                 color);
    }
  }
  surface.picture(area, image.size(),
                  [&](int y, std::span<Rgb> row) { std::ranges::copy(image.row(y), row.begin()); });
}

void draw_scatters(Surface& surface, const Panel& panel, const Projection& projection,
                   std::size_t count, const Theme& theme) {
  const double diameter = dot_diameter(count, smallest_dot);
  if (count > most_vector_dots) {
    draw_crowd(surface, panel, projection, diameter, theme);
    return;
  }
  for (std::size_t i = 0; i < panel.series.size(); ++i) {
    if (panel.series[i].style != Style::scatter) continue;
    const std::vector<Path> dots = projection.dots(panel.series[i].points);
    if (!dots.empty()) surface.stroke(dots, diameter, series_color(panel, i, theme));
  }
}

/// The least and the greatest of one coordinate of all that is drawn, if anything is.
std::vector<double> extremes(const Panel& panel, double Point::* coordinate) {
  std::vector<double> ends;
  const auto include = [&](Point point) {
    if (!can_show(panel.x.kind, point.x) || !can_show(panel.y.kind, point.y)) return;
    const double value = point.*coordinate;
    if (ends.empty()) ends = {value, value};
    ends[0] = std::min(ends[0], value);
    ends[1] = std::max(ends[1], value);
  };
  const bool is_logarithmic = panel.y.kind == Scale::Kind::logarithmic;
  for (const Series& series : panel.series) {
    const std::vector<Point>& points = series.points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (i < series.errors.size()) {
        include({points[i].x, series.errors[i].lo});
        include({points[i].x, series.errors[i].hi});
      }
      if (series.style != Style::histogram) {
        include(points[i]);
      } else if (i + 1 < points.size()) {
        include({points[i].x, is_logarithmic ? points[i].y / 2 : 0});
        include({points[i + 1].x, points[i].y});
      }
    }
  }
  return ends;
}

Projection with_equal_units(const Projection& projection) {
  const auto& [x, y, area] = projection;
  const double per_pixel = std::max(x.length() / area.width, y.length() / area.height);
  return {x.stretched_to(per_pixel * area.width), y.stretched_to(per_pixel * area.height), area};
}

Projection fit_series(const Panel& panel, const Frame& frame, const Rect& band) {
  const Ruler x(frame.x, extremes(panel, &Point::x));
  const Ruler y(frame.y, extremes(panel, &Point::y));
  Projection fit = {x, y, band};
  // The margins depend on the labels and the labels on the margins, but only weakly.
  for (int pass = 0; pass < 2; ++pass) {
    const int left = frame.axis(Side::left, band.height, fit.y).depth();
    const int right = margin_for(frame.axis(Side::bottom, fit.area.width, fit.x));
    fit = {x, y, inset(band, left, right)};
    if (panel.equal_units) fit = with_equal_units(fit);
  }
  return fit;
}

void draw_series(Surface& surface, const Panel& panel, const Frame& frame, const Rect& band) {
  const Theme& theme = frame.theme;
  const Projection projection = fit_series(panel, frame, band);
  const Rect& area = projection.area;
  std::vector<std::array<Marks, 2>> marks;  // Each series has firm marks, then pale ones.
  const std::size_t scattered = count_shown(panel, Style::scatter, projection);
  bool empty = scattered + count_shown(panel, Style::histogram, projection) == 0;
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

  draw_frame(surface, area, theme);
  const std::array axes = {frame.axis(Side::bottom, area.width, projection.x),
                           frame.axis(Side::left, area.height, projection.y)};
  for (const Axis& axis : axes) {
    if (!empty) axis.draw_grid(surface, area, theme.grid);
  }
  draw_spines(surface, area, theme);
  for (const Axis& axis : axes) axis.draw(surface, area);

  draw_scatters(surface, panel, projection, scattered, theme);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Series& series = panel.series[i];
    if (series.style == Style::scatter) continue;
    const auto& [firm, pale] = marks[i];
    const std::size_t points = firm.dots.size() + pale.dots.size();
    const Rgb color = series_color(panel, i, theme);
    if (series.style == Style::histogram) draw_histogram(surface, series, projection, color);
    draw_errors(surface, series, projection, color);
    if (!pale.empty()) draw_marks(surface, pale, points, series.style, paler(color, theme));
    draw_marks(surface, firm, points, series.style, color);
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
Ruler bar_ruler(const Panel& panel, const Frame& frame) {
  const bool logarithmic = panel.x.kind == Scale::Kind::logarithmic;
  std::vector<double> values;
  for (const Bar& bar : panel.bars) {
    values.push_back(bar.value);
    values.push_back(logarithmic ? bar.value / 2 : 0);
  }
  return {frame.x, values};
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
Rect fit_bars(const Panel& panel, const Frame& frame, const Ruler& ruler, const Rect& band) {
  double labels = 0;
  for (const Bar& bar : panel.bars) {
    for (const std::string& line : label_lines(bar, band.width)) {
      labels = std::max(labels, text_width(line, small_text));
    }
  }
  const int left = round_up(labels) + text_gap;
  const int room = band.width - left;
  int right = margin_for(frame.axis(Side::bottom, room, ruler));
  for (const Bar& bar : panel.bars) {
    const double longest_bar = room - text_gap - text_width(bar.note, small_text);
    const double end = std::max(bar_span(bar, ruler).hi, 0.01);
    right = std::max(right, room - static_cast<int>(longest_bar / end));
  }
  return inset(band, left, right);
}

void draw_bars(Surface& surface, const Panel& panel, const Frame& frame, const Rect& band) {
  const Theme& theme = frame.theme;
  const Ruler ruler = bar_ruler(panel, frame);
  const Rect area = fit_bars(panel, frame, ruler, band);
  const Axis axis = frame.axis(Side::bottom, area.width, ruler);
  axis.draw_grid(surface, area, theme.grid);
  draw_spines(surface, area, theme);
  axis.draw(surface, area);

  const double pitch = area.height / static_cast<double>(panel.bars.size());
  double middle = area.top + pitch / 2;
  for (const Bar& bar : panel.bars) {
    const auto [lo, hi] = bar_span(bar, ruler);
    const int left = area.left + round_up(lo * area.width);
    const int right = area.left + round_up(hi * area.width);
    surface.fill({left, round_up(middle) - bar_thickness / 2, right - left, bar_thickness},
                 on_paper(nth_color(bar.group), theme));
    draw_lines(surface, {static_cast<double>(area.left - text_gap), middle},
               label_lines(bar, band.width), theme.ink, Align::end);
    surface.text({static_cast<double>(right + text_gap), middle}, bar.note,
                 {small_text, theme.ink});
    middle += pitch;
  }
}

}  // namespace

int plot_height(const Panel& panel, int width) {
  if (panel.height > 0) return panel.height;
  if (!panel.bars.empty()) return bars_height(panel, width);
  return std::clamp(2 * width / 3, lowest_plot, highest_plot);
}

Theme chart_theme(const Look& look) {
  return Theme::of(look.tone.value_or(Tone::light), text_size);
}

void draw_plot(Surface& surface, const Panel& panel, const Rect& band, const Look& look) {
  const Frame frame{as_seen(panel.x, look), as_seen(panel.y, look), chart_theme(look)};
  if (panel.bars.empty()) {
    draw_series(surface, panel, frame, band);
  } else {
    draw_bars(surface, panel, frame, band);
  }
}

Rgb series_color(const Panel& panel, std::size_t index, const Theme& theme) {
  const Series& series = panel.series[index];
  if (series.color) return on_paper(*series.color, theme);
  if (series.style == Style::scatter) return on_paper(scatter_color(index), theme);
  const auto earlier = std::span(panel.series).first(index);
  const auto taken = std::ranges::count_if(earlier, [](const Series& s) { return !s.color; });
  return on_paper(nth_color(taken), theme);
}

void draw_sample(Surface& surface, Point from, double length, Style style, Rgb color) {
  const Path line = {from, {from.x + length, from.y}};
  const Path dot = {{from.x + length / 2, from.y}};
  draw_marks(surface, {{line}, {dot}}, 1, style == Style::scatter ? Style::dots : style, color);
}

}  // namespace chaosmap::chart
