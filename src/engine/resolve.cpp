#include "engine/resolve.h"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>
#include <numbers>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "engine/precision.h"
#include "engine/step_size.h"
#include "engine/view.h"
#include "support/errors.h"

namespace chaosmap {
namespace {

template <class Enum>
Enum choose(std::string_view name,
            std::initializer_list<std::pair<std::string_view, Enum>> choices) {
  for (const auto& [candidate, value] : choices) {
    if (candidate == name) return value;
  }
  throw std::logic_error(fmt::format("the choice {} has no meaning", name));
}

/// Past this, f32 could not hold the equations' coefficients.
void check_ratio(const Recipe& recipe, std::string_view upper, std::string_view lower) {
  constexpr double limit = 1e6;
  const double ratio = recipe.number(upper) / recipe.number(lower);
  if (ratio <= limit && ratio >= 1 / limit) return;
  if (!recipe.has(upper)) std::swap(upper, lower);
  throw InvalidSetting(upper, recipe.text(upper),
                       fmt::format("must be within a factor of a million of {}, which is {}", lower,
                                   recipe.text(lower)));
}

Mechanics mechanics_of(const Recipe& recipe) {
  check_ratio(recipe, "m1", "m2");
  check_ratio(recipe, "l1", "l2");
  const auto model =
      choose<Model>(recipe.text("model"), {{"point", Model::point}, {"rods", Model::rods}});
  return mechanics_of(model, parameters_of(recipe));
}

void check_step_count(const Recipe& recipe, const Experiment& experiment) {
  const double steps = experiment.t_max / experiment.dt;
  if (steps <= max_steps) return;
  const std::string excess =
      fmt::format("{:.3g} steps a pendulum, and the limit is {:g}", steps, max_steps);
  if (recipe.is_auto("dt")) {
    throw InvalidSetting(
        "t-max", recipe.text("t-max"),
        fmt::format("at this pendulum's step of {:g} s that is {}; use {:g} or less", experiment.dt,
                    excess, experiment.dt * max_steps));
  }
  throw InvalidSetting("dt", recipe.text("dt"),
                       fmt::format("makes {}; use {:g} or more, or a shorter t-max", excess,
                                   experiment.t_max / max_steps));
}

}  // namespace

std::string resolve(Recipe& recipe, std::string_view name, const std::string& automatic) {
  if (!recipe.is_auto(name)) return recipe.text(name);
  std::string value = recipe.resolved(name).value_or(automatic);
  recipe.record_resolved(name, value);
  return value;
}

Parameters parameters_of(const Recipe& recipe) {
  return {recipe.number("m1"), recipe.number("m2"), recipe.number("l1"), recipe.number("l2"),
          recipe.number("g")};
}

Experiment resolve_experiment(Recipe& recipe, MapKind map) {
  Experiment experiment{.mechanics = mechanics_of(recipe),
                        .map = map,
                        .flip = choose<FlipRule>(recipe.text("flip"), {{"either", FlipRule::either},
                                                                       {"upper", FlipRule::upper},
                                                                       {"lower", FlipRule::lower},
                                                                       {"elbow", FlipRule::elbow}}),
                        .epsilon = recipe.number("epsilon"),
                        .threshold = recipe.number("threshold"),
                        .t_max = recipe.number("t-max")};
  const double step = automatic_step(experiment, start_of(recipe));
  experiment.dt = parse_number(resolve(recipe, "dt", fmt::format("{}", step)));
  check_step_count(recipe, experiment);
  return experiment;
}

void check_twin(const Recipe& recipe, const Experiment& experiment) {
  // Both arms turn by epsilon, and the tip of each moves along a chord.
  const double chord = 2 * std::abs(std::sin(experiment.epsilon / 2));
  if (chord < 0.999 * least_epsilon(experiment.precision)) {
    const bool f64_would_do = chord >= least_epsilon(Precision::f64);
    throw InvalidSetting(
        "epsilon", recipe.text("epsilon"),
        fmt::format("is lost in the rounding of {}; use {:g} or more{}",
                    name_of(experiment.precision), least_epsilon(experiment.precision),
                    f64_would_do ? ", or --precision f64" : ""));
  }
  const double at_start = std::numbers::sqrt2 * chord;
  if (experiment.map == MapKind::divergence && experiment.threshold <= at_start) {
    throw InvalidSetting(
        "threshold", recipe.text("threshold"),
        fmt::format("the twins start {:.3g} apart; use more than that, or a smaller epsilon",
                    at_start));
  }
}

Precision resolve_precision(Recipe& recipe, Precision automatic) {
  return choose<Precision>(resolve(recipe, "precision", name_of(automatic)),
                           {{"f32", Precision::f32}, {"f64", Precision::f64}});
}

}  // namespace chaosmap
