#include "plan/ladder.h"

#include <algorithm>
#include <cmath>

#include "plan/maps.h"
#include "plan/precision.h"
#include "plan/scales.h"

namespace chaosmap {

bool Ladder::agree(double value, double finer) const {
  if (std::isinf(value) || std::isinf(finer)) return value == finer;
  return std::abs(value - finer) <= tolerance * std::max(std::abs(finer), floor);
}

double automatic_floor(MapKind map, std::span<const Setup> extremes) {
  // A time has no need of one. The other values pass through zero, where no share of them is met.
  if (!traits_of(map).event.empty()) return 0;
  if (map != MapKind::lyapunov && map != MapKind::tension) return 1;  // A pure number.
  double floor = HUGE_VAL;
  for (const Setup& setup : extremes) {
    const Scales scales = scales_of(setup);
    floor = std::min(floor, map == MapKind::lyapunov ? scales.rate : scales.force);
  }
  return floor;
}

std::vector<Experiment> rungs_above(const Experiment& base, Agility agility) {
  constexpr int most_rungs = 6;
  // Three halvings take rk8's error down to the rounding of f64.
  constexpr int rungs_in_f64 = 4;

  Experiment rung = base;
  rung.integrator = Integrator::rk8;
  rung.precision = finer(base.precision);
  // At twice RK4's step, rk8 is some hundreds of times as accurate, unless that step is far too
  // long or, as for the least tension, the value is read off the steps.
  const bool strides = base.integrator == Integrator::rk4 && base.map != MapKind::tension;
  rung.dt = strides ? 2 * std::min(base.dt, automatic_step(base, agility)) : base.dt / 2;
  rung.dt = std::min(rung.dt, base.t_max / 2);  // Steps longer than t-max are all the same step.

  std::vector<Experiment> rungs;
  for (int i = 0; i < most_rungs && rung.t_max / rung.dt <= max_steps; ++i) {
    if (i == rungs_in_f64) rung.precision = Precision::f64x2;
    rungs.push_back(rung);
    rung.dt /= 2;
  }
  return rungs;
}

}  // namespace chaosmap
