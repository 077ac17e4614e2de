#include "features/uncertainty/study.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/errors.h"
#include "graphics/look.h"
#include "plan/cost.h"
#include "plan/step_size.h"

namespace chaosmap::uncertainty {
namespace {

using physics::F64x2;

/// "Not yet" and "never" are one outcome: only our energy bound tells them apart. A start that
/// failed or is forbidden has none.
Label label_of(double value) {
  if (std::isnan(value)) return unknown;
  return std::isinf(value) ? 0 : static_cast<Label>(value);
}

Tally find_labels(const MapPlan& plan, std::span<const Place> places, std::span<Label> labels,
                  Backend& backend, Progress& progress) {
  StartTable table = StartTable::like(plan.starts());
  for (const Place& place : places) table.add(plan.plane.at(F64x2(place.x), F64x2(place.y)));
  std::vector<double> values(places.size());
  std::vector<Status> status(places.size());
  const Tally tally = backend.run(
      {plan.system->kernels(), plan.experiment, table.starts(), values, status}, progress);
  if (progress.cancelled) throw Interrupted();
  std::ranges::transform(values, labels.begin(), label_of);
  return tally;
}

std::vector<std::string> warnings_of(const MapPlan& plan, const Tally& tally) {
  const std::string advice = step_advice(plan);
  const std::int64_t allowed = tally.starts() - tally.forbidden;
  std::vector<std::string> warnings;
  if (tally.failed > 0) {
    warnings.push_back(
        fmt::format("the shares leave out the pairs of {} of {} {}s, which failed {}", tally.failed,
                    allowed, plan.start_noun(), advice));
  }
  if (allowed == 0) warnings.emplace_back("no start in this window can have that energy");
  if (plan.experiment.map == MapKind::basin && 100 * tally.not_yet > allowed) {
    warnings.push_back(fmt::format(
        "{} of {} {}s had not settled by {:g} s, and count as one more basin; unless they are on a "
        "strange attractor, raise --t-max",
        tally.not_yet, allowed, plan.start_noun(), plan.experiment.t_max));
  }
  if (100 * tally.drifted > allowed) {
    warnings.push_back(fmt::format("{} drifted by over {:g} in {} of {} {}s {}",
                                   plan.system->traits().invariants, drift_threshold, tally.drifted,
                                   allowed, plan.start_noun(), advice));
  }
  return warnings;
}

}  // namespace

Study::Study(Recipe recipe, const Options& options)
    : sampling_(sampling_of(options)), plan_(plan_for(std::move(recipe), sampling_)) {
  if (options.figure) figure_.emplace(*options.figure, look_of(plan_.recipe));
}

Cost Study::cost() const {
  constexpr int side = 16;  // The plan has only one sample.
  return mean_cost_each(plan_.resampled(side, side)) * static_cast<double>(sampling_.places());
}

std::string Study::chief_cost() const {
  std::vector<CostFactor> factors = cost_factors(static_cast<const Plan&>(plan_));
  factors.push_back(count_factor(plan_, fmt::format("--count {}", sampling_.count),
                                 static_cast<double>(sampling_.places())));
  return chaosmap::chief_cost(factors);
}

Report Study::run(Backend& backend, Progress& progress) {
  Report report{.plan = plan_, .sampling = sampling_};
  Tally tally;
  report.census = take_census(sampling_, [&](auto places, auto labels) {
    tally += find_labels(plan_, places, labels, backend, progress);
  });
  report.forbidden = tally.forbidden;
  report.fit = fit_of(report.census);
  report.warnings = warnings_of(plan_, tally);
  std::ranges::copy(report.fit.warnings, std::back_inserter(report.warnings));

  if (figure_) {
    figure_->write(figure_of(report));
    if (progress.cancelled) throw Interrupted();
    figure_->commit();
  }
  return report;
}

}  // namespace chaosmap::uncertainty
