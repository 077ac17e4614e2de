#include <fmt/format.h>

#include "base/wording.h"
#include "features/bench/report.h"

namespace chaosmap::bench {
namespace {

using Kind = chart::Scale::Kind;
using Style = chart::Series::Style;

chart::Panel ladder_panel(const Report& report, const std::string& workload, Precision precision) {
  chart::Panel panel{.title = fmt::format("{}, {}", workload, name_of(precision)),
                     .x = {"steps run a second", Kind::logarithmic}};
  for (const Group& ladder : report.ladders) {
    for (const Row& row : ladder) {
      if (row.workload != workload || row.precision != precision) continue;
      panel.bars.push_back({.label = fmt::format("{} {}", row.processor, row.program),
                            .value = row.steps_per_second(),
                            .note = count_text(row.steps_per_second()),
                            .group = row.processor == "cpu" ? 0 : 1});
    }
  }
  return panel;
}

chart::Panel size_panel(const Report& report) {
  chart::Panel panel{.title = "flip map, f32, by size",
                     .x = {"side (pixels)", Kind::logarithmic},
                     .y = {"pixels a second, end to end", Kind::logarithmic}};
  for (std::size_t i = 0; i < report.size_sweep.front().size(); ++i) {
    chart::Series series{.label = report.size_sweep.front()[i].processor,
                         .style = Style::line_and_dots};
    for (const Group& group : report.size_sweep)
      series.points.push_back({1.0 * group[i].side, group[i].pixels_per_second()});
    panel.series.push_back(series);
  }
  return panel;
}

chart::Panel thread_panel(const Report& report) {
  chart::Series measured{.label = "measured", .style = Style::line_and_dots};
  for (const Row& row : report.thread_sweep)
    measured.points.push_back({1.0 * row.threads, row.speedup});
  const double most = report.threads;
  return {.title = "flip map, f32, by threads",
          .x = {"threads"},
          .y = {"speed-up"},
          .series = {measured, {"ideal", {{1, 1}, {most, most}}, Style::dashed}}};
}

}  // namespace

chart::Figure figure_of(const Report& report) {
  chart::Figure figure{
      .title = report.simulated()
                   ? "chaosmap bench: the GPU is simulated, and its timings are meaningless"
                   : "chaosmap bench",
      .subtitle =
          fmt::format("{} ({}, {} threads) · {} · {}", report.cpu, report.instruction_set,
                      report.threads, report.gpu ? report.gpu->name : "no GPU", report.build)};
  if (!report.warnings().empty()) figure.title += " (some figures are in doubt: see its report)";
  for (const char* workload : {"flip map", "fixed steps"}) {
    figure.rows.push_back({ladder_panel(report, workload, Precision::f32),
                           ladder_panel(report, workload, Precision::f64)});
  }
  figure.rows.push_back({size_panel(report), thread_panel(report)});
  return figure;
}

}  // namespace chaosmap::bench
