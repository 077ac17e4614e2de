#include "graphics/chart/series.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "graphics/chart/theme.h"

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

/// More dots than this are drawn as a picture. Each would take 20 bytes of a vector format.
constexpr std::size_t most_vector_dots = 20'000;

/// Each turns the last one's hue by the golden angle, so that none is like its neighbours.
Rgb scatter_color(std::size_t n) {
  const double lightness = 0.5 + 0.1 * static_cast<double>(n % 3);
  return to_rgb(oklch(lightness, 0.16, 255 + 137.5 * static_cast<double>(n)));
}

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

std::vector<Point> staircase(std::span<const Point> points) {
  std::vector<Point> corners;
  for (const Point point : points) {
    if (!corners.empty()) corners.push_back({point.x, corners.back().y});
    corners.push_back(point);
  }
  return corners;
}

/// A scatter and a histogram have no marks, since they are drawn straight from their points.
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
  return to_rgb(Oklab{std::lerp(lightness, paper, 0.55), 0.5 * a, 0.5 * b});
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

}  // namespace

/// Colours are chosen for white paper, and the dark ones would vanish on black.
Rgb on_paper(Rgb color, const Theme& theme) {
  const auto [lightness, a, b] = to_oklab(color);
  return theme.tone == Tone::dark && lightness < 0.6 ? to_rgb(Oklab{1.2 - lightness, a, b}) : color;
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

SeriesMarks::SeriesMarks(const Panel& panel, const Projection& projection)
    : panel_(panel),
      projection_(projection),
      scattered_(count_shown(panel, Style::scatter, projection)),
      is_empty_(scattered_ + count_shown(panel, Style::histogram, projection) == 0) {
  for (const Series& series : panel.series) {
    const std::span points(series.points);
    const std::size_t split = std::min(series.pale_from.value_or(points.size()), points.size());
    // A pale line begins at the last firm point, so that the two join.
    const bool joins = series.style != Style::dots && split > 0 && split < points.size();
    marks_.push_back(
        {marks_of(points.first(split), series.style, projection),
         marks_of(points.subspan(joins ? split - 1 : split), series.style, projection)});
    is_empty_ = is_empty_ && std::ranges::all_of(marks_.back(), &Marks::empty);
  }
}

void SeriesMarks::draw(Surface& surface, const Theme& theme) const {
  draw_scatters(surface, panel_, projection_, scattered_, theme);
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    const Series& series = panel_.series[i];
    if (series.style == Style::scatter) continue;
    const auto& [firm, pale] = marks_[i];
    const std::size_t points = firm.dots.size() + pale.dots.size();
    const Rgb color = series_color(panel_, i, theme);
    if (series.style == Style::histogram) draw_histogram(surface, series, projection_, color);
    draw_errors(surface, series, projection_, color);
    if (!pale.empty()) draw_marks(surface, pale, points, series.style, paler(color, theme));
    draw_marks(surface, firm, points, series.style, color);
  }
}

}  // namespace chaosmap::chart
