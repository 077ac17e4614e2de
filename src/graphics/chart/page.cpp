#include "graphics/chart/page.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphics/chart/plot.h"
#include "graphics/chart/series.h"
#include "graphics/chart/theme.h"
#include "graphics/font.h"

namespace chaosmap::chart {
namespace {

// In pixels.
constexpr int page_margin = 36;
constexpr int gutter = 44;
constexpr int above_row = 22;
constexpr int above_plot = 14;
constexpr int x_axis_depth = 66;
constexpr int sample_length = 23;
constexpr int sample_indent = sample_length + 9;
constexpr int entry_gap = 22;

constexpr double title_size = 1.65 * text_size;
constexpr double panel_title_size = 1.15 * text_size;

int line_height(const TextStyle& style) { return static_cast<int>(std::lround(1.45 * style.size)); }

}  // namespace

Page::Page(const Figure& figure, Look look) : look_(std::move(look)), theme_(chart_theme(look_)) {
  Rect column = {
      .left = page_margin, .top = page_margin - 8, .width = figure.width - 2 * page_margin};
  add_lines(column, wrap_title(look_.title.value_or(figure.title), title_size, column.width),
            {title_size, theme_.ink});
  add_lines(column, wrap(figure.subtitle, text_size, column.width), {text_size, theme_.faint_ink});
  for (const std::vector<Panel>& row : figure.rows) add_row(column, row);
  // Lines of text bring some space of their own.
  size_ = {figure.width, column.bottom() + page_margin - 12};
}

Size Page::size() const { return size_; }

void Page::draw(Surface& surface) const {
  surface.fill({0, 0, size_.width, size_.height}, theme_.paper);
  for (const auto& [anchor, text, style] : lines_) surface.text(anchor, text, style);
  for (const auto& [from, style, color] : samples_) {
    draw_sample(surface, from, sample_length, style, color);
  }
  for (const auto& [panel, band] : plots_) draw_plot(surface, *panel, band, look_);
}

void Page::add_lines(Rect& column, const std::vector<std::string>& lines, const TextStyle& style) {
  for (const std::string& line : lines) {
    const double middle = column.bottom() + line_height(style) / 2.0;
    lines_.push_back({{static_cast<double>(column.left), middle}, line, style});
    column.height += line_height(style);
  }
}

/// Entries run on, and start a new line when one is full.
void Page::add_legend(Rect& column, const Panel& panel) {
  const TextStyle legend_style = {small_text, theme_.faint_ink};
  double left = column.right();
  for (std::size_t i = 0; i < panel.series.size(); ++i) {
    const Series& series = panel.series[i];
    if (series.label.empty()) continue;
    const double width = sample_indent + text_width(series.label, legend_style.size);
    if (left + width > column.right()) {
      left = column.left;
      column.height += line_height(legend_style);
    }
    const double middle = column.bottom() - line_height(legend_style) / 2.0;
    samples_.push_back({{left + 1, middle}, series.style, series_color(panel, i, theme_)});
    lines_.push_back({{left + sample_indent, middle}, series.label, legend_style});
    left += width + entry_gap;
  }
}

/// The plots of a row share a top and a bottom, whatever stands above each.
void Page::add_row(Rect& column, const std::vector<Panel>& panels) {
  if (panels.empty()) return;
  const int pitch = (column.width + gutter) / static_cast<int>(panels.size());
  Rect band = {.left = column.left, .width = pitch - gutter};

  int left = column.left;
  for (const Panel& panel : panels) {
    Rect heading = {.left = left, .top = column.bottom() + above_row, .width = band.width};
    add_lines(heading, wrap(panel.title, panel_title_size, heading.width),
              {panel_title_size, theme_.ink});
    add_legend(heading, panel);
    band.top = std::max(band.top, heading.bottom() + above_plot);
    band.height = std::max(band.height, plot_height(panel, band.width));
    left += pitch;
  }
  for (const Panel& panel : panels) {
    plots_.push_back({&panel, band});
    band.left += pitch;
  }
  column.height = band.bottom() + x_axis_depth - column.top;
}

}  // namespace chaosmap::chart
