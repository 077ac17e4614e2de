#include "compute/speed.h"

#include <algorithm>

#include "compute/tile.h"
#include "cpu/cpu_backend.h"
#include "plan/cost.h"

namespace chaosmap {
namespace {

/// Releasing and judging a start costs about as much as this many steps.
constexpr double steps_to_set_up = 20;

double steps_a_second(Isa isa) {
  switch (isa) {
    case Isa::scalar: return 1e7;
    case Isa::neon: return 1.5e8;
    case Isa::avx2: return 3e8;
    case Isa::avx512: break;
  }
  return 5e8;
}

Cost most_cost_each(const Plan& plan) {
  const double own = cost_of(plan.system->kernels(), plan.experiment);
  const double checks = own * plan.ladder.weight;
  return plan.experiment.precision == Precision::f32 ? Cost{own, checks} : Cost{0, own + checks};
}

}  // namespace

Speed speed_of(const InstructionSet& instruction_set, int threads) {
  const double speed = steps_a_second(instruction_set.isa) * threads;
  return {speed, speed};
}

Speed speed_of(const Gpu& gpu) {
  // 128 lanes at 1.7 GHz, 147 instructions a step, and four fifths of that ceiling.
  const double speed = 1.2e9 * gpu.multiprocessors;
  // `cost_of` allows for f64 taking twice as long, and a third of its instructions are not in f64.
  return {speed, speed / std::max(gpu.f32_per_f64 / 4, 1)};
}

Cost most_cost(const EnsemblePlan& plan) {
  return most_cost_each(plan) * static_cast<double>(plan.ensemble.size);
}

Cost mean_cost_each(const MapPlan& plan) {
  const double steps = Schedule(plan.experiment).whole_steps + 1;
  double mean_steps = steps;
  if (traits_of(plan.experiment.map).times_an_event &&
      cost_of(plan.system->kernels(), plan.experiment) < 1e5) {
    MapPlan sparse = plan.resampled(std::min(plan.width(), 11), std::min(plan.height(), 12));
    sparse.ladder = {};
    Tile tile({0, 0, sparse.width(), sparse.height()}, false);
    CpuBackend cpu(instruction_sets().front(), 1);
    Progress progress;
    mean_steps = static_cast<double>(compute_tile(sparse, tile, cpu, progress).tally.steps) /
                 static_cast<double>(sparse.samples());
  }
  return most_cost_each(plan) * ((mean_steps + steps_to_set_up) / steps);
}

Cost cost_of_map(const MapPlan& plan) {
  return mean_cost_each(plan) * (static_cast<double>(plan.samples()) * (plan.mirrored ? 0.5 : 1));
}

}  // namespace chaosmap
