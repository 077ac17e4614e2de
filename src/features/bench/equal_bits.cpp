#include "features/bench/equal_bits.h"

#include <fmt/format.h>

#include <vector>

#include "system/double_pendulum/schema.h"
#include "systems/double_pendulum/config.h"

namespace chaosmap::bench {

Comparison compare_bits(std::span<Backend* const> backends, int side, Progress& progress) {
  Comparison comparison;
  for (const Backend* backend : backends) comparison.programs.push_back(backend->description());
  const auto compare_on = [&](const MapPlan& plan) {
    std::vector<TimedPlan> timed_plans;
    for (Backend* backend : backends) timed_plans.emplace_back(plan, *backend);
    time_in_turns(timed_plans, 0, progress);
    for (std::size_t i = 1; i < timed_plans.size(); ++i)
      compare(timed_plans[0], timed_plans[i], comparison);
  };
  for (const MapKind map : double_pendulum_schema()->system().maps) {
    // One compiled map stands for them all, since a GPU's driver takes seconds to compile each.
    const bool is_compiled = PendulumExperiment{{.map = map}, {}}.is_compiled();
    if (map == MapKind::sali) compare_on(workload(map, Precision::f64, side));
    if (is_compiled) continue;
    for (const Precision precision : {Precision::f32, Precision::f64, Precision::f64x2}) {
      const bool slow = precision == Precision::f64x2;
      MapPlan plan = workload(map, precision, slow ? side / 4 + 1 : side);
      plan.experiment.threshold = 0.01;  // So that some twins do diverge.
      compare_on(plan);
      if (slow) continue;
      // The general kernels, which f64x2 takes in any case.
      plan.experiment.integrator = Integrator::rk8;
      plan.experiment.dt *= 4;
      compare_on(plan);
    }
  }
  return comparison;
}

void compare(const TimedPlan& a, const TimedPlan& b, Comparison& comparison) {
  ++comparison.pairs;
  if (a.digest() == b.digest()) return;
  const MapPlan& plan = a.plan();
  comparison.differences.push_back(fmt::format(
      "{} and {} differ on the {} map of side {} in {} by {}", a.backend().description(),
      b.backend().description(), plan.recipe.text("map"), plan.width(),
      name_of(plan.experiment.precision), name_of(plan.experiment.integrator)));
}

}  // namespace chaosmap::bench
