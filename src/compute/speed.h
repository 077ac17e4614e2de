// Rough figures for how long work will take. They choose between ways that give the same bits.
#pragma once

#include <cstdint>

#include "cpu/instruction_sets.h"
#include "cuda/cuda_backend.h"
#include "plan/ensemble.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// Work, in the unit of `cost_of`, or else work a second. A GPU may be far slower at anything that
/// is wider than f32, so that is counted apart.
struct ByPrecision {
  double f32 = 0, wider = 0;

  ByPrecision operator+(const ByPrecision& other) const {
    return {f32 + other.f32, wider + other.wider};
  }
  ByPrecision operator*(double times) const { return {f32 * times, wider * times}; }
};

using Cost = ByPrecision;
using Speed = ByPrecision;

inline double seconds_for(const Cost& cost, const Speed& speed) {
  return cost.f32 / speed.f32 + cost.wider / speed.wider;
}

Speed speed_of(const InstructionSet& instruction_set, int threads);
Speed speed_of(const Gpu& gpu);

/// If every start ran to t-max. Each cost here includes the checks of `verify` and `refine`.
Cost most_cost(const EnsemblePlan& plan);

/// For an average sample of the map. Most events come long before t-max, so a few are tried, if
/// that takes no more than some milliseconds.
Cost mean_cost_each(const MapPlan& plan);

/// For the whole map, with its mirror if it has one.
Cost cost_of_map(const MapPlan& plan);

}  // namespace chaosmap
