#include "bench/equal_bits.h"

#include <fmt/format.h>

#include <vector>

#include "engine/maps.h"
#include "engine/precision.h"

namespace chaosmap::bench {

Comparison compare_bits(std::span<Backend* const> backends, int side, Progress& progress) {
  Comparison comparison;
  for (const Backend* backend : backends) comparison.programs.push_back(backend->description());
  const auto compare_on = [&](const Plan& plan) {
    std::vector<Entrant> entrants;
    for (Backend* backend : backends) entrants.emplace_back(plan, *backend);
    race(entrants, 0, progress);
    for (std::size_t i = 1; i < entrants.size(); ++i) compare(entrants[0], entrants[i], comparison);
  };
  for (const MapTraits& map : all_maps()) {
    for (const Precision precision : {Precision::f32, Precision::f64, Precision::f64x2}) {
      const bool slow = precision == Precision::f64x2;
      Plan plan = workload(map.kind, precision, slow ? side / 4 + 1 : side);
      plan.experiment.threshold = 0.01;  // So that some twins do diverge.
      compare_on(plan);
      if (slow) continue;
      // The general kernels, which f64x2 takes in any case.
      plan.experiment.integrator = Integrator::rk8;
      plan.experiment.dt *= 4;
      plan.plain = false;
      compare_on(plan);
    }
  }
  return comparison;
}

void compare(const Entrant& a, const Entrant& b, Comparison& comparison) {
  ++comparison.pairs;
  if (a.digest() == b.digest()) return;
  const Plan& plan = a.plan();
  comparison.differences.push_back(fmt::format(
      "{} and {} differ on the {} map of side {} in {} by {}", a.backend().description(),
      b.backend().description(), plan.recipe.text("map"), plan.grid.x.count,
      name_of(plan.experiment.precision), name_of(plan.experiment.integrator)));
}

}  // namespace chaosmap::bench
