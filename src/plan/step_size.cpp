#include "plan/step_size.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace chaosmap {
namespace {

constexpr Experiment standard;

double step_for_method(const Experiment& experiment, double natural_step) {
  // rk8 matches RK4's error at three times its step.
  const bool strides =
      experiment.integrator == Integrator::rk8 && !traits_of(experiment.map).needs_short_steps;
  return (strides ? 3 : 1) * (std::isinf(natural_step) ? standard.dt : natural_step);
}

double round_down(double step) {
  // The small terms keep a step that is round but for its last bits from losing a whole digit.
  const int exponent = static_cast<int>(std::floor(std::log10(step) + 1e-9)) - 1;
  const double digits = std::floor(step / std::pow(10.0, exponent) + 1e-7);
  return std::stod(fmt::format("{}e{}", digits, exponent));
}

/// A step that keeps the energy of even those starts that run all the way to t-max. Its error grows
/// with the duration, and falls at least as the step to the method's order.
double step_for_duration(const Experiment& experiment, double natural_step) {
  const double step = step_for_method(experiment, natural_step);
  const double usual = step_for_method(experiment, standard.dt);
  const double duration = (experiment.t_max / step) / (standard.t_max / usual);
  const double order = experiment.integrator == Integrator::rk8 ? 8 : 4;
  return round_down(step / std::pow(std::max(duration, 1.0), 1 / order));
}

}  // namespace

double automatic_step(const Experiment& experiment, double natural_step) {
  return traits_of(experiment.map).times_an_event
             ? round_down(step_for_method(experiment, natural_step))
             : step_for_duration(experiment, natural_step);
}

double safer_step(const Plan& plan) {
  return std::min(step_for_duration(plan.experiment, plan.natural_step),
                  round_down(plan.experiment.dt / 2));
}

std::string step_advice(const Plan& plan) {
  return fmt::format("at dt = {:g} s; use --dt {:g}", plan.experiment.dt, safer_step(plan));
}

Warning long_step(const Plan& plan) {
  const Experiment& experiment = plan.experiment;
  const double automatic = automatic_step(experiment, plan.natural_step);
  const double times = std::min(experiment.dt, experiment.t_max) / automatic;
  if (times < 2.999) return std::nullopt;
  return fmt::format(
      "dt = {:g} s is {:.3g} times the step that suits this {}, so many values may be "
      "wrong; use --dt {:g}",
      experiment.dt, times, plan.system_noun(), automatic);
}

}  // namespace chaosmap
