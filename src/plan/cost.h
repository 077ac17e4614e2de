// What makes work long. Times are rough figures for a CPU, and change no result.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "plan/map_plan.h"

namespace chaosmap {

/// The stages of a step, against the four of RK4.
double relative_stages(Integrator integrator);

/// The time of a start that runs to t-max, in steps of the fastest kernels in f32.
double cost_of(const SystemKernels& kernels, const Experiment& experiment);

/// One reason why work takes longer than the default map.
struct CostFactor {
  double times;
  std::string reason;  ///< Names the setting, as in "size 28000 makes 784 M pendulums".
};

/// Those of the duration, the step and the precision.
std::vector<CostFactor> cost_factors(const Plan& plan);

/// Those, and the map's size and its checks.
std::vector<CostFactor> cost_factors(const MapPlan& plan);

/// For so many starts, which `setting` asks for.
CostFactor count_factor(const Plan& plan, const std::string& setting, double starts);

/// The reason that the largest factor gives.
std::string chief_cost(std::span<const CostFactor> factors);

}  // namespace chaosmap
