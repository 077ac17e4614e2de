#include "features/trace/trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "features/trace/figure.h"
#include "features/trace/spectrum.h"
#include "graphics/look.h"
#include "plan/cost.h"
#include "plan/step_size.h"
#include "recipe/number.h"

namespace chaosmap {
namespace {

std::string header_of(std::span<const std::string_view> columns) {
  return fmt::to_string(fmt::join(columns, ","));
}

double interval_of(const std::string& every, double t_max) {
  // No more rows than there may be steps.
  return parse_number(canonical_value({.name = "every",
                                       .default_text = "a row each step",
                                       .limits = {.least = t_max / max_steps, .most = 1e30},
                                       .unit = "s"},
                                      every));
}

std::string failure_text(const TracePlan& plan, double t, const Outcome& event) {
  // Many events mark where a motion escapes, and no step could follow that for long.
  const bool is_past_event = event.status == Status::value && event.value < t;
  return fmt::format(
      "the integration of the {} or its twin failed at t = {:g} s, and the trace ends there; {}use "
      "--dt {:g}",
      plan.start_noun(), t,
      is_past_event ? "if the motion runs away after its event, shorten --t-max, or else " : "",
      safer_step(plan));
}

}  // namespace

Trace::Trace(Recipe recipe, const TraceOptions& options)
    : plan_(plan_trace(std::move(recipe), options.pixel)) {
  if (options.every) every_ = interval_of(*options.every, plan_.experiment.t_max);
  if (options.figure) figure_file_.emplace(*options.figure, look_of(plan_.recipe));
  if (!options.csv) return;
  const Readout& readout = *plan_.readout;
  table_.emplace(*options.csv, options.figure, "trace", [&](std::string_view header) {
    return !header.empty() &&
           (header == header_of(readout.columns) || header == header_of(readout.other_columns));
  });
}

std::int64_t Trace::steps() const { return Schedule(plan_.experiment).whole_steps + 1; }

std::int64_t Trace::work() const {
  return steps() + (plan_.recipe.flag("verify") ? most_check_work(plan_) : 0);
}

std::string Trace::chief_cost() const { return chaosmap::chief_cost(cost_factors(plan_)); }

std::int64_t Trace::rows() const {
  return 1 + (every_ ? static_cast<std::int64_t>(plan_.experiment.t_max / *every_) + 1 : steps());
}

void Trace::refine(Backend& backend, Progress& progress) {
  chaosmap::refine(plan_, backend, progress);
}

TraceReport Trace::run(Backend& backend, Progress& progress, const TakeRow& take) {
  refine(backend, progress);
  TraceReport report{};
  TraceFigure figure(plan_);
  const std::optional<double> failed_at = follow(report, figure, progress, take);
  report.flip = outcome_of(plan_, MapKind::flip, backend, progress);
  report.event = outcome_of(plan_, MapKind::event, backend, progress);
  if (report.event.status == Status::value)
    report.event_name = name_of_outcome(plan_, backend, progress);
  report.divergence = outcome_of(plan_, MapKind::divergence, backend, progress);
  if (plan_.pixel) report.pixel = outcome_of(plan_, plan_.experiment.map, backend, progress);
  if (progress.cancelled) throw Interrupted();
  if (failed_at) report.failure = failure_text(plan_, *failed_at, report.event);

  if (plan_.recipe.flag("verify")) report.check = check_trace(plan_, report, backend, progress);
  if (figure_file_) figure_file_->write(figure.figure(report));
  // Most checks end early.
  progress.finished = std::max(progress.finished.load(), static_cast<double>(work()));

  if (!report.failure && report.errors.worst > drift_threshold) {
    report.warnings.push_back(fmt::format("{} drifted by {:.2g} {}",
                                          plan_.system->traits().invariants, report.errors.worst,
                                          step_advice(plan_)));
  }
  if (table_) table_->finish();
  if (progress.cancelled) throw Interrupted();
  if (table_) table_->commit();
  if (figure_file_) figure_file_->commit();
  return report;
}

std::optional<double> Trace::follow(TraceReport& report, TraceFigure& figure, Progress& progress,
                                    const TakeRow& take) {
  const auto trajectory = plan_.trajectory();
  Spectrum spectrum(*trajectory, plan_.experiment.transient);
  std::optional<double> failed_at;
  const bool wants_rows = table_ || take;
  const auto write_row = [&](const Moment& moment) {
    if (!wants_rows) return;
    const std::vector<double> cells = plan_.readout->cells(moment);
    if (table_) table_->write_row(cells);
    if (take) take(cells);
  };

  if (table_) table_->write(header_of(plan_.readout->columns) + "\n");
  write_row(trajectory->now());
  figure.add(trajectory->now());
  const auto time_of = [&](std::int64_t row) {
    return static_cast<double>(row) * every_.value_or(0);
  };
  for (std::int64_t row = 1; !trajectory->at_end(); progress.finished += 1) {
    if (progress.cancelled) throw Interrupted();
    // The slack leaves to the last step any row that is within rounding of t-max.
    const double end = trajectory->next_time() * (1 - 1e-14);
    for (; wants_rows && every_ && time_of(row) < end && !progress.cancelled; ++row)
      write_row(trajectory->peek(time_of(row)));

    const Moment before = trajectory->now();
    trajectory->advance();
    const Moment& now = trajectory->now();
    if (now.errors.failed()) {
      failed_at = now.t;
      break;
    }
    report.errors.energy = std::max(report.errors.energy, now.errors.energy);
    report.errors.include(now.errors.worst);
    spectrum.advance(before);
    figure.add(now);
    if (!every_ || trajectory->at_end()) write_row(now);
  }

  report.spectrum = spectrum.exponents();
  return failed_at;
}

}  // namespace chaosmap
