#include "features/uncertainty/study.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/errors.h"
#include "plan/cost.h"
#include "plan/step_size.h"
#include "plan/view.h"
#include "systems/double_pendulum/setup-inl.h"

namespace chaosmap::uncertainty {
namespace {

using physics::F64x2;

/// "Not yet" and "never" are one outcome: only our energy bound tells them apart.
Label label_of(double flip) {
  if (std::isnan(flip)) return unknown;
  return std::isinf(flip) ? 0 : static_cast<Label>(flip);
}

Tally find_flips(const MapPlan& plan, std::span<const Place> places, std::span<Label> labels,
                 Backend& backend, Progress& progress) {
  std::vector<Setup> setups(places.size());
  std::ranges::transform(places, setups.begin(), [&](const Place& place) {
    return physics::setup_at(plan.plane, F64x2(place.x), F64x2(place.y));
  });
  std::vector<double> flips(places.size());
  std::vector<Status> status(places.size());
  const Starts starts{.count = std::ssize(setups), .setups = setups.data()};
  const Tally tally = backend.run({plan.experiment, starts, flips, status}, progress);
  if (progress.cancelled) throw Interrupted();
  std::ranges::transform(flips, labels.begin(), label_of);
  return tally;
}

std::vector<std::string> warnings_of(const MapPlan& plan, const Tally& tally) {
  const Experiment& experiment = plan.experiment;
  const std::string advice =
      fmt::format("at dt = {:g} s; use --dt {:g}", experiment.dt,
                  safer_step(experiment, Agility(experiment, corners_of(plan.plane))));
  std::vector<std::string> warnings;
  if (tally.failed > 0) {
    warnings.push_back(
        fmt::format("the shares leave out the pairs of {} of {} pendulums, which failed {}",
                    tally.failed, tally.pendulums(), advice));
  }
  if (100 * tally.drifted > tally.pendulums()) {
    warnings.push_back(
        fmt::format("the energy or an arm's length drifted by over {:g} in {} of {} pendulums {}",
                    drift_threshold, tally.drifted, tally.pendulums(), advice));
  }
  return warnings;
}

}  // namespace

Study::Study(Recipe recipe, const Options& options)
    : sampling_(sampling_of(options)), plan_(plan_for(std::move(recipe), sampling_)) {
  if (options.figure) figure_.emplace(*options.figure);
}

std::string Study::chief_cost() const {
  std::vector<CostFactor> factors =
      cost_factors(plan_.recipe, plan_.experiment, corners_of(plan_.plane));
  factors.push_back(count_factor(fmt::format("--count {}", sampling_.count),
                                 static_cast<double>(sampling_.places())));
  return chaosmap::chief_cost(factors);
}

Report Study::run(Backend& backend, Progress& progress) {
  Report report{.plan = plan_, .sampling = sampling_};
  Tally tally;
  report.census = take_census(sampling_, [&](auto places, auto labels) {
    tally += find_flips(plan_, places, labels, backend, progress);
  });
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
