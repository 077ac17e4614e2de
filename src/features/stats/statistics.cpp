#include "features/stats/statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <numeric>

#include "base/errors.h"
#include "graphics/chart/figure_file.h"
#include "output/sink.h"
#include "recipe/values.h"

namespace chaosmap::stats {
namespace {

bool has_outcome(Status status) {
  return status == Status::value || status == Status::not_yet || status == Status::never;
}

class LabelSink final : public BandSink {
 public:
  LabelSink(Statistics& statistics, std::int32_t box)
      : statistics_(statistics), row_(statistics.plan.width()) {
    const MapPlan& plan = statistics.plan;
    for (const std::string& name : label_names(plan)) {
      statistics.labels.push_back({std::to_string(statistics.labels.size() + 1), name});
    }
    if (box <= std::min(plan.width(), plan.height())) {
      statistics.entropy.emplace(box, plan.width(), static_cast<int>(statistics.labels.size()) + 1);
    }
  }

  void add(const Band& band, const Progress& /*progress*/) override {
    for (std::size_t first = 0; first < band.status.size(); first += row_.size()) {
      for (std::size_t i = 0; i < row_.size(); ++i) {
        row_[i] = outcome_of(band.values[first + i], band.status[first + i]);
        if (row_[i] > 0) ++statistics_.labels[row_[i] - 1].samples;
      }
      if (statistics_.entropy) statistics_.entropy->add_row(row_);
    }
  }

  /// A label with no name cannot occur.
  void finish(const Contents& /*contents*/, const Progress& /*progress*/) override {
    std::erase_if(statistics_.labels, [](const Part& label) { return label.name.empty(); });
  }

 private:
  /// To have no label by t-max is an outcome too, which is 0.
  int outcome_of(double value, Status status) const {
    if (status != Status::value) return has_outcome(status) ? 0 : BoxEntropy::left_out;
    const auto labels = static_cast<double>(statistics_.labels.size());
    if (value >= 1 && value <= labels && value == std::floor(value)) return static_cast<int>(value);
    throw BadInput(fmt::format(
        "the value {} is none of this map's {} labels; give the recipe that made the values", value,
        labels));
  }

  Statistics& statistics_;
  std::vector<int> row_;
};

class SurvivalSink final : public BandSink {
 public:
  explicit SurvivalSink(Statistics& statistics)
      : statistics_(statistics), t_max_(statistics.plan.experiment.t_max) {}

  void add(const Band& band, const Progress& /*progress*/) override {
    for (std::size_t i = 0; i < band.status.size(); ++i) {
      if (!has_outcome(band.status[i])) continue;
      const double step = std::ceil(band.values[i] / t_max_ * survival_steps);
      ++ended_[static_cast<std::size_t>(std::clamp(step, 0.0, survival_steps + 1.0))];
    }
  }

  void finish(const Contents& /*contents*/, const Progress& /*progress*/) override {
    const std::int64_t all = std::reduce(ended_.begin(), ended_.end());
    std::int64_t left = all;
    for (int step = 0; all > 0 && step <= survival_steps; ++step) {
      left -= ended_[step];
      statistics_.survival.push_back(
          {t_max_ * step / survival_steps, static_cast<double>(left) / static_cast<double>(all)});
    }
  }

 private:
  Statistics& statistics_;
  double t_max_;
  /// The runs that ended in the span before each step, and last those that did not end.
  std::vector<std::int64_t> ended_ = std::vector<std::int64_t>(survival_steps + 2);
};

class HistogramSink final : public BandSink {
 public:
  /// Errors of the energy span many decades, and so are counted by their logarithms.
  explicit HistogramSink(Statistics& statistics)
      : histograms_(statistics.histograms),
        takes_logarithms_(statistics.plan.experiment.map == MapKind::energy_error) {
    const MapPlan& plan = statistics.plan;
    for (const std::string& name : channel_names(plan)) histograms_.push_back({name});
    if (!histograms_.empty()) return;
    histograms_.push_back({(takes_logarithms_ ? "log10 of " : "") + plan.recipe.text("map")});
  }

  void add(const Band& band, const Progress& /*progress*/) override {
    for (std::size_t i = 0; i < band.values.size(); ++i) {
      const double value = takes_logarithms_ ? std::log10(band.values[i]) : band.values[i];
      histograms_[i % histograms_.size()].histogram.add(value);
    }
  }

 private:
  std::vector<NamedHistogram>& histograms_;
  bool takes_logarithms_;
};

std::int32_t box_of(const MapPlan& plan, const std::optional<std::string>& text) {
  if (!text) return default_box;
  const std::string usual = std::to_string(default_box);
  const Setting setting{.name = "box",
                        .kind = Setting::Kind::integer,
                        .default_text = usual,
                        .limits = {.least = 1, .most = 1e9}};
  const std::int64_t box = parse_integer(canonical_value(setting, *text));
  if (traits_of(plan.experiment.map).has_labels && box > std::min(plan.width(), plan.height())) {
    throw InvalidSetting(
        "box", *text,
        fmt::format("no whole box fits in {} x {} samples; use {} or less", plan.width(),
                    plan.height(), std::min(plan.width(), plan.height())));
  }
  return static_cast<std::int32_t>(box);
}

std::unique_ptr<BandSink> sink_for(Statistics& statistics, std::int32_t box) {
  const MapKind map = statistics.plan.experiment.map;
  if (traits_of(map).has_labels) return std::make_unique<LabelSink>(statistics, box);
  if (holds_times(map)) return std::make_unique<SurvivalSink>(statistics);
  return std::make_unique<HistogramSink>(statistics);
}

std::vector<Part> statuses_of(const Plan& plan, const Contents& contents) {
  const Tally& tally = contents.outcomes;
  const bool has_event = traits_of(plan.experiment.map).times_an_event;
  return {{"not_computed", "not computed", contents.not_computed},
          {"value", has_event ? event_verb(plan) : "measured", tally.measured},
          {"not_yet", fmt::format("not by {:g} s", plan.experiment.t_max), tally.not_yet},
          {"never", "never: too little energy", tally.never},
          {"failed", "integration failed", tally.failed},
          {"forbidden", "forbidden", tally.forbidden}};
}

}  // namespace

Statistics statistics_of(const BandSource& source, const Options& options, Progress& progress) {
  Statistics statistics{source.plan};
  const std::unique_ptr<BandSink> sink = sink_for(statistics, box_of(source.plan, options.box));
  std::optional<chart::FigureFile> figure;
  if (options.figure) figure.emplace(*options.figure, options.look);

  const Contents contents = transfer(source, *sink, progress);
  statistics.statuses = statuses_of(source.plan, contents);
  statistics.warnings = warnings_of(source, contents);
  const bool has_labels = traits_of(source.plan.experiment.map).has_labels;
  if (has_labels && !statistics.entropy) {
    statistics.warnings.push_back(fmt::format(
        "the map is too small for a box of {0} x {0} samples, so it has no entropy", default_box));
  }
  const Tally& tally = contents.outcomes;
  if (source.plan.experiment.map == MapKind::basin && 1000 * tally.not_yet > tally.starts()) {
    statistics.warnings.emplace_back(
        "the starts that have not settled count as one more basin, which raises the entropies; "
        "render --reuse takes the map to a later t-max");
  }
  if (!has_labels && options.box) {
    statistics.warnings.emplace_back(
        "--box has no effect, since only the maps outcome and basin have a basin entropy");
  }

  if (figure) {
    figure->write(figure_of(statistics));
    if (progress.cancelled) throw Interrupted();
    figure->commit();
  }
  return statistics;
}

}  // namespace chaosmap::stats
