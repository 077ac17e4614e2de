#include "graphics/chart/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "graphics/chart/projection.h"
#include "graphics/chart/series.h"
#include "graphics/chart/theme.h"
#include "graphics/font.h"

namespace chaosmap::chart {
namespace {

// In pixels.
constexpr int lowest_plot = 280;
constexpr int highest_plot = 500;
constexpr int bar_thickness = 24;
constexpr int bar_gap = 12;
constexpr int text_gap = 9;
constexpr int label_leading = 19;
constexpr int free_overhang = 16;  ///< Labels may reach this far into the gutter.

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
      if (series.style != Series::Style::histogram) {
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
  const SeriesMarks marks(panel, projection);

  draw_frame(surface, area, theme);
  const std::array axes = {frame.axis(Side::bottom, area.width, projection.x),
                           frame.axis(Side::left, area.height, projection.y)};
  for (const Axis& axis : axes) {
    if (!marks.empty()) axis.draw_grid(surface, area, theme.grid);
  }
  draw_spines(surface, area, theme);
  for (const Axis& axis : axes) axis.draw(surface, area);

  marks.draw(surface, theme);
  if (marks.empty()) {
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

}  // namespace chaosmap::chart
