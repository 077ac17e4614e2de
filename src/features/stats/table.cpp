#include <fmt/format.h>

#include <cmath>
#include <cstddef>

#include "features/stats/statistics.h"
#include "plan/precision.h"

namespace chaosmap::stats {
namespace {

std::string shares_text(const Statistics& statistics) {
  std::string text;
  for (const Part& status : statistics.statuses) {
    if (status.samples == 0) continue;
    text += fmt::format("{:8.3f}%  {}\n", 100 * statistics.share(status.samples), status.name);
  }
  if (!statistics.labels.empty()) text += '\n';
  for (const Part& label : statistics.labels) {
    text += fmt::format("{:8.3f}%  {}: {}\n", 100 * statistics.share(label.samples), label.key,
                        label.name);
  }
  return text;
}

std::string entropy_text(const BoxEntropy& entropy) {
  return fmt::format(
      "\nbasin entropy     {0:.4f} over {1} boxes of {2} x {2} samples\n"
      "boundary entropy  {3:.4f} over the {4} that have several outcomes\n",
      entropy.basin_entropy(), entropy.boxes(), entropy.side(), entropy.boundary_entropy(),
      entropy.boundary_boxes());
}

std::string survival_text(const std::vector<Point>& survival) {
  std::string text = fmt::format("\n{:>9}  {}\n", "t (s)", "no event yet");
  for (std::size_t i = 0; i < survival.size(); i += survival_steps / 10) {
    text += fmt::format("{:9.4g}  {:11.3f}%\n", survival[i].x, 100 * survival[i].y);
  }
  return text;
}

std::string bins_text(const Histogram& histogram) {
  // Enough digits to tell the edges apart.
  const double size = std::fmax(std::abs(histogram.least()), std::abs(histogram.greatest()));
  const double width = histogram.edge(1) - histogram.edge(0);
  const int digits = 4 + static_cast<int>(std::log10(1 + size / width));
  std::string text = fmt::format("\n{:>12}  {:>12}  {:>9}\n", "from", "up to", "share");
  for (std::size_t i = 0; i < histogram.counts().size(); ++i) {
    text += fmt::format(
        "{1:12.{0}g}  {2:12.{0}g}  {3:8.3f}%\n", digits, histogram.edge(i), histogram.edge(i + 1),
        100 * static_cast<double>(histogram.counts()[i]) / static_cast<double>(histogram.total()));
  }
  return text;
}

/// The bins of several channels would be too many to read.
std::string histograms_text(const std::vector<NamedHistogram>& histograms) {
  if (histograms.empty() || histograms.front().histogram.total() == 0) return "";
  std::string text = fmt::format("\n{:>12}  {:>12}  {:>12}\n", "least", "mean", "greatest");
  for (const auto& [name, histogram] : histograms) {
    text += fmt::format("{:12.6g}  {:12.6g}  {:12.6g}  {}\n", histogram.least(), histogram.mean(),
                        histogram.greatest(), name);
  }
  return histograms.size() > 1 ? text : text + bins_text(histograms[0].histogram.coarsened(16));
}

}  // namespace

std::string table_of(const Statistics& statistics) {
  const MapPlan& plan = statistics.plan;
  std::string text = fmt::format("{} map of {} x {} {}s to {:g} s, {}\n\n", plan.recipe.text("map"),
                                 plan.width(), plan.height(), plan.start_noun(),
                                 plan.experiment.t_max, method_of(plan.experiment));
  text += shares_text(statistics);
  if (statistics.entropy) text += entropy_text(*statistics.entropy);
  if (!statistics.survival.empty()) text += survival_text(statistics.survival);
  return text + histograms_text(statistics.histograms);
}

}  // namespace chaosmap::stats
