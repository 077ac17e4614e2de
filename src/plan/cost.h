// What makes work long. Times are rough figures for a CPU, and change no result.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "integrate/experiment.h"
#include "recipe/recipe.h"
#include "systems/double_pendulum/setup.h"

namespace chaosmap {

struct MapPlan;

/// The time of a step, against one in f32.
int relative_cost(Precision precision);

/// The stages of a step, against the four of RK4.
double relative_stages(Integrator integrator);

/// The time of a pendulum that runs to t-max, in steps of the plain kernels in f32.
double cost_of(const Experiment& experiment, bool plain);

/// One reason why work takes longer than the default map.
struct CostFactor {
  double times;
  std::string reason;  ///< Names the setting, as in "size 28000 makes 784 M pendulums".
};

/// Those of the duration, the step and the precision.
std::vector<CostFactor> cost_factors(const Recipe& recipe, const Experiment& experiment,
                                     std::span<const Setup> extremes);

/// Those, and the map's size and its checks.
std::vector<CostFactor> cost_factors(const MapPlan& plan);

/// For so many pendulums, which `setting` asks for.
CostFactor count_factor(const std::string& setting, double pendulums);

/// The reason of the largest.
std::string chief_cost(std::span<const CostFactor> factors);

}  // namespace chaosmap
