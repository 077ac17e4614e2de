#include "features/trace/trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "base/same_file.h"
#include "features/trace/csv.h"
#include "features/trace/figure.h"
#include "features/trace/rest.h"
#include "features/trace/spectrum.h"
#include "features/trace/trajectory.h"
#include "plan/cost.h"
#include "plan/step_size.h"

namespace chaosmap {
namespace {

double safer_step(const TracePlan& plan) {
  return safer_step(plan.experiment, Agility(plan.experiment, {&plan.setup, 1}));
}

double interval_of(const std::string& every, double t_max) {
  // No more rows than there may be steps.
  return parse_number(canonical_value({.name = "every",
                                       .default_text = "a row each step",
                                       .limits = {.least = t_max / max_steps, .most = 1e30},
                                       .unit = "s"},
                                      every));
}

}  // namespace

Trace::Trace(Recipe recipe, const TraceOptions& options)
    : plan_(plan_trace(std::move(recipe), options.pixel)), wants_csv_(options.csv.has_value()) {
  if (options.every) every_ = interval_of(*options.every, plan_.experiment.t_max);
  if (options.figure) figure_.emplace(*options.figure);
  if (options.csv && *options.csv != "-") {
    if (options.figure && same_file(*options.csv, *options.figure))
      throw InvalidSetting("csv", *options.csv, "is also the figure; name another file");
    refuse_foreign_table(*options.csv);
    csv_file_.emplace(*options.csv, "csv");
  }
}

std::int64_t Trace::steps() const {
  return Schedule(plan_.experiment.dt, plan_.experiment.t_max).whole_steps + 1;
}

std::int64_t Trace::work() const { return steps() + (plan_.verifies ? most_check_work(plan_) : 0); }

std::string Trace::chief_cost() const {
  return chaosmap::chief_cost(cost_factors(plan_.recipe, plan_.experiment, {&plan_.setup, 1}));
}

std::int64_t Trace::rows() const {
  return 1 + (every_ ? static_cast<std::int64_t>(plan_.experiment.t_max / *every_) + 1 : steps());
}

void Trace::refine(Backend& backend, Progress& progress) {
  chaosmap::refine(plan_, backend, progress);
}

TraceReport Trace::run(Backend& backend, Progress& progress, const TakeRow& take) {
  refine(backend, progress);
  TraceReport report{};
  TraceFigure sketch(plan_);
  follow(report, sketch, progress, take);
  report.flip = outcome_of(plan_, MapKind::flip, backend, progress);
  report.divergence = outcome_of(plan_, MapKind::divergence, backend, progress);
  if (plan_.sample) report.pixel = outcome_of(plan_, plan_.experiment.map, backend, progress);
  if (progress.cancelled) throw Interrupted();
  report.limit_exponent = exponent_at_rest(plan_);
  if (plan_.verifies) report.check = check_trace(plan_, report, backend, progress);
  if (figure_) figure_->write(sketch.figure(report));
  // Most checks end early.
  progress.finished = std::max(progress.finished.load(), static_cast<double>(work()));

  if (!report.failure && report.errors.worst > drift_threshold) {
    report.warnings.push_back(
        fmt::format("the energy or an arm's length drifted by {:.2g} at dt = {:g} s; use --dt {:g}",
                    report.errors.worst, plan_.experiment.dt, safer_step(plan_)));
  }
  if (csv_file_) csv_file_->finish();
  if (progress.cancelled) throw Interrupted();
  if (csv_file_) csv_file_->commit();
  if (figure_) figure_->commit();
  return report;
}

void Trace::follow(TraceReport& report, TraceFigure& sketch, Progress& progress,
                   const TakeRow& take) {
  const Experiment& experiment = plan_.experiment;
  const auto trajectory = Trajectory::of(experiment, plan_.starts());
  Spectrum spectrum(experiment, physics::si_coefficients_of<double>(plan_.setup, experiment.model),
                    trajectory->now().pose);
  const CsvFormat csv(plan_);
  const auto write_row = [&](const Moment& moment) {
    if (wants_csv_) write_csv(csv.row(moment));
    if (take) take(csv.cells(moment));
  };
  const bool wants_rows = wants_csv_ || take;

  if (wants_csv_) write_csv(csv.header());
  write_row(trajectory->now());
  sketch.add(trajectory->now());
  const auto time_of = [&](std::int64_t row) {
    return static_cast<double>(row) * every_.value_or(0);
  };
  for (std::int64_t row = 1; !trajectory->at_end(); progress.finished += 1) {
    if (progress.cancelled) throw Interrupted();
    // The slack leaves a row that falls on t-max, but for rounding, to the last step.
    const double end = trajectory->next_time() * (1 - 1e-14);
    for (; wants_rows && every_ && time_of(row) < end && !progress.cancelled; ++row)
      write_row(trajectory->peek(time_of(row)));

    const Moment before = trajectory->now();
    trajectory->advance();
    const Moment& now = trajectory->now();
    if (now.errors.failed()) {
      report.failure = fmt::format(
          "the integration of the pendulum or its twin failed at t = {:g} s, and the trace ends "
          "there; use --dt {:g}",
          now.t, safer_step(plan_));
      break;
    }
    report.errors.energy = std::max(report.errors.energy, now.errors.energy);
    report.errors.include(now.errors.worst);
    spectrum.advance(before.pose, now.t - before.t);
    sketch.add(now);
    if (!every_ || trajectory->at_end()) write_row(now);
  }

  report.spectrum = spectrum.exponents();
}

void Trace::write_csv(std::string_view text) {
  if (csv_file_) {
    csv_file_->write(text);
  } else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

}  // namespace chaosmap
