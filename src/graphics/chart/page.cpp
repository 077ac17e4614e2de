#include "graphics/chart/page.h"

#include <algorithm>
#include <cmath>

#include "graphics/chart/plot.h"
#include "graphics/chart/theme.h"
#include "graphics/font.h"

namespace chaosmap::chart {
namespace {

// In pixels.
constexpr int page_width = 1500;
constexpr int page_margin = 36;
constexpr int gutter = 44;
constexpr int above_row = 22;
constexpr int above_plot = 14;
constexpr int x_axis_depth = 66;
constexpr int sample_length = 23;
constexpr int sample_indent = sample_length + 9;
constexpr int entry_gap = 22;

constexpr TextStyle title_style = {1.65 * theme.em, theme.ink};
constexpr TextStyle subtitle_style = {theme.em, theme.faint_ink};
constexpr TextStyle panel_title_style = {1.15 * theme.em, theme.ink};
constexpr TextStyle legend_style = {small_text, theme.faint_ink};

int line_height(const TextStyle& style) { return static_cast<int>(std::lround(1.45 * style.size)); }

}  // namespace

Page::Page(const Figure& figure) {
  Rect column = {
      .left = page_margin, .top = page_margin - 8, .width = page_width - 2 * page_margin};
  add_paragraph(column, figure.title, title_style);
  add_paragraph(column, figure.subtitle, subtitle_style);
  for (const std::vector<Panel>& row : figure.rows) add_row(column, row);
  height_ = column.bottom() + page_margin - 12;  // Lines of text bring some space of their own.
}

Size Page::size() const { return {page_width, height_}; }

void Page::draw(Surface& surface) const {
  surface.fill({0, 0, page_width, height_}, theme.paper);
  for (const auto& [anchor, text, style] : lines_) surface.text(anchor, text, style);
  for (const auto& [from, style, color] : samples_) {
    draw_sample(surface, from, sample_length, style, color);
  }
  for (const auto& [panel, band] : plots_) draw_plot(surface, *panel, band);
}

void Page::add_paragraph(Rect& column, const std::string& text, const TextStyle& style) {
  for (const std::string& line : wrap(text, style.size, column.width)) {
    const double middle = column.bottom() + line_height(style) / 2.0;
    lines_.push_back({{static_cast<double>(column.left), middle}, line, style});
    column.height += line_height(style);
  }
}

/// Entries run on, and start a new line when one is full.
void Page::add_legend(Rect& column, const Panel& panel) {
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
    samples_.push_back({{left + 1, middle}, series.style, series_color(panel, i)});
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
    add_paragraph(heading, panel.title, panel_title_style);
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
