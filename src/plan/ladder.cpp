#include "plan/ladder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "plan/precision.h"
#include "plan/step_size.h"

namespace chaosmap {

bool Ladder::agree(double value, double finer) const {
  if (std::isinf(value) || std::isinf(finer)) return value == finer;
  return std::abs(value - finer) <= tolerance * std::max(std::abs(finer), floor);
}

std::string Ladder::within() const {
  return tolerance > 0 ? fmt::format(" within {:g}%", 100 * tolerance) : "";
}

double automatic_floor(const System& system, MapKind map, std::span<const Start> corners) {
  const auto least = [&](double Scales::* scale) {
    double floor = HUGE_VAL;
    for (const Start& corner : corners) floor = std::min(floor, system.scales(corner).*scale);
    return floor;
  };
  // A time needs no floor. Other values pass through zero, where no relative tolerance can be met.
  switch (map) {
    case MapKind::flip:
    case MapKind::event:
    case MapKind::outcome:
    case MapKind::basin:
    case MapKind::divergence: return 0;
    case MapKind::lyapunov: return least(&Scales::small_rate);
    case MapKind::tension: return least(&Scales::small_force);
    case MapKind::value:
    case MapKind::state: return least(&Scales::small_value);
    case MapKind::sali:
    case MapKind::megno:
    case MapKind::separation:
    case MapKind::energy_error: break;
  }
  return 1;  // The value is a pure number.
}

std::vector<Experiment> rungs_above(const Experiment& base, double natural_step) {
  constexpr int most_rungs = 6;
  // Three halvings take rk8's error down to the rounding of f64.
  constexpr int rungs_in_f64 = 4;

  Experiment rung = base;
  rung.integrator = Integrator::rk8;
  rung.precision = finer(base.precision);
  // At twice RK4's step, rk8 is some hundreds of times as accurate, unless that step is far too
  // long or, as for the least tension, the value is read off the steps.
  const bool strides = base.integrator == Integrator::rk4 && !traits_of(base.map).needs_short_steps;
  rung.dt = strides ? 2 * std::min(base.dt, automatic_step(base, natural_step)) : base.dt / 2;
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
