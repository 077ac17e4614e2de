#include <fmt/format.h>

#include <cstddef>

#include "features/stats/statistics.h"
#include "output/style.h"

namespace chaosmap::stats {
namespace {

using ScaleKind = chart::Scale::Kind;
using Style = chart::Series::Style;

constexpr const char* no_values = "no start has a value";

chart::Panel shares_panel(const Statistics& statistics) {
  chart::Panel panel{.x = {"share of the map (%)"}};
  const auto add = [&](const Part& part, int group) {
    const double percent = 100 * statistics.share(part.samples);
    panel.bars.push_back({part.name, percent, fmt::format("{:.2f}%", percent), group});
  };
  for (const Part& label : statistics.labels) add(label, 0);
  for (const Part& status : statistics.statuses) {
    if (status.samples > 0 && status.key != "value") add(status, 1);
  }
  if (const std::optional<BoxEntropy>& entropy = statistics.entropy) {
    panel.title =
        fmt::format("Basin entropy {0:.3f} and boundary entropy {1:.3f}, in boxes of {2} × {2}",
                    entropy->basin_entropy(), entropy->boundary_entropy(), entropy->side());
  }
  return panel;
}

/// On a logarithmic scale, escape at a steady rate is a straight line.
chart::Panel survival_panel(const Statistics& statistics) {
  return {.title = "Survival",
          .x = {"t (s)", ScaleKind::linear, Range{0, statistics.plan.experiment.t_max}},
          .y = {"share with no event yet", ScaleKind::logarithmic},
          .series = {{.points = statistics.survival}},
          .if_empty = statistics.survival.empty() ? no_values : "every event is at t = 0"};
}

chart::Panel histogram_panel(const Histogram& histogram, const chart::Scale& scale) {
  chart::Series bins{.style = Style::histogram};
  const auto all = static_cast<double>(histogram.total());
  for (std::size_t i = 0; i < histogram.counts().size(); ++i) {
    bins.points.push_back(
        {histogram.edge(i), 100 * static_cast<double>(histogram.counts()[i]) / all});
  }
  if (!bins.points.empty()) bins.points.push_back({histogram.edge(bins.points.size()), 0});
  return {.x = scale, .y = {"share of the values (%)"}, .series = {bins}, .if_empty = no_values};
}

/// Each coordinate beside its rate.
std::vector<std::vector<chart::Panel>> state_panels(const Statistics& statistics) {
  const std::size_t count = statistics.histograms.size() / 2;
  std::vector<std::vector<chart::Panel>> rows(count);
  for (std::size_t i = 0; i < 2 * count; ++i) {
    const auto& [name, histogram] = statistics.histograms[i];
    const bool is_angle =
        statistics.plan.recipe.schema()->quantity(static_cast<std::int32_t>(i)).is_angle();
    chart::Panel panel = histogram_panel(
        histogram, is_angle ? chart::Scale{name + " (rad)", ScaleKind::angle} : chart::Scale{name});
    panel.height = 260;
    rows[i % count].push_back(panel);
  }
  return rows;
}

}  // namespace

chart::Figure figure_of(const Statistics& statistics) {
  MapPlan plan = statistics.plan;
  const Annotation words = annotation_of(plan, resolve_colors(plan), {});
  chart::Figure figure{.title = words.title, .subtitle = caption_of(plan), .width = 1000};

  const MapKind map = plan.experiment.map;
  if (traits_of(map).has_labels) {
    figure.rows = {{shares_panel(statistics)}};
  } else if (holds_times(map)) {
    figure.rows = {{survival_panel(statistics)}};
  } else if (statistics.histograms.size() > 1) {
    figure.rows = state_panels(statistics);
  } else {
    const std::string prefix = map == MapKind::energy_error ? "log₁₀ of the " : "";
    figure.rows = {
        {histogram_panel(statistics.histograms[0].histogram, {prefix + words.color_title})}};
  }
  return figure;
}

}  // namespace chaosmap::stats
