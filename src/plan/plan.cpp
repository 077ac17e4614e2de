#include "plan/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "base/errors.h"
#include "base/wording.h"
#include "plan/cost.h"
#include "plan/maps.h"
#include "plan/precision.h"
#include "plan/quantities.h"
#include "plan/step_size.h"
#include "plan/view.h"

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

[[noreturn]] void refuse(const Recipe& recipe, std::string_view name, std::string_view advice) {
  const std::string source = source_of(recipe, name);
  throw InvalidSetting(source, recipe.text(source), advice);
}

/// Past this, f32 could not hold the equations' coefficients.
void check_ratio(const Recipe& recipe, const Setup& setup, std::string_view upper,
                 std::string_view lower) {
  constexpr double limit = 1e6;
  const auto value = [&](std::string_view name) { return setup[quantity_named(name).quantity].hi; };
  const double ratio = value(upper) / value(lower);
  if (ratio <= limit && ratio >= 1 / limit) return;
  if (!recipe.has(source_of(recipe, upper))) std::swap(upper, lower);
  refuse(recipe, upper,
         fmt::format("must be within a factor of a million of {}, which is {:g}", lower,
                     value(lower)));
}

bool is_ever_nonzero(std::span<const Setup> extremes, Quantity quantity) {
  return std::ranges::any_of(extremes, [&](const Setup& setup) { return setup[quantity].hi != 0; });
}

std::string_view why_no_tensions(Model model) {
  switch (model) {
    case Model::rods: return "the force in a heavy rod changes along it";
    case Model::tutorial: return "the tutorial's motion has no forces behind it";
    case Model::point: break;
  }
  return "friction bends the arms, as no string could be bent";
}

void check_forces(const Recipe& recipe, const Experiment& experiment) {
  const bool forced = !conserves_energy(experiment);
  const std::string_view force = experiment.damped ? "damping" : "drive-frequency";
  if (forced && experiment.model == Model::tutorial) {
    refuse(recipe, force, "the tutorial's equations have no drive or friction; use --model point");
  }
  if (forced && experiment.map == MapKind::energy_error) {
    throw InvalidSetting(
        "map", "energy-error",
        fmt::format("needs the energy to be conserved, and {} changes it; to check "
                    "another map, use --verify",
                    experiment.damped ? "friction" : "a moving pivot"));
  }
  if (experiment.map == MapKind::tension && !has_tensions(experiment)) {
    throw InvalidSetting("map", "tension",
                         fmt::format("is defined only for --model point without damping: {}",
                                     why_no_tensions(experiment.model)));
  }
}

void check_step_count(const Recipe& recipe, const Experiment& experiment) {
  const double steps = experiment.t_max / experiment.dt;
  if (steps <= max_steps) return;
  const std::string excess = fmt::format("{} steps a pendulum, and the limit is {:g}",
                                         text_above(steps, max_steps), max_steps);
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
  const std::string_view formerly = find_setting(name).formerly;
  if (recipe.keeps_first_rules() && !formerly.empty()) return std::string(formerly);
  std::string value = recipe.resolved(name).value_or(automatic);
  recipe.record_resolved(name, value);
  return value;
}

std::string source_of(const Recipe& recipe, std::string_view name) {
  for (const std::string axis : {"x", "y"}) {
    if (recipe.text(axis) != name || recipe.has(name)) continue;
    return recipe.applies("span") ? "span" : axis + "-range";
  }
  return std::string(name);
}

Parameters parameters_of(const Recipe& recipe) {
  return {recipe.number("m1"), recipe.number("m2"), recipe.number("l1"), recipe.number("l2"),
          recipe.number("g")};
}

bool has_tensions(const Experiment& experiment) {
  return experiment.model == Model::point && !experiment.damped;
}

Experiment resolve_experiment(Recipe& recipe, MapKind map, std::span<const Setup> extremes,
                              std::optional<Agility> agility) {
  for (const Setup& setup : extremes) {
    check_ratio(recipe, setup, "m1", "m2");
    check_ratio(recipe, setup, "l1", "l2");
  }
  const auto model = choose<Model>(
      recipe.text("model"),
      {{"point", Model::point}, {"rods", Model::rods}, {"tutorial", Model::tutorial}});
  const auto ever = [&](Quantity quantity) { return is_ever_nonzero(extremes, quantity); };
  Experiment experiment{
      .lagrangian = coefficients_of(model, parameters_of(recipe)),
      .map = map,
      .flip = choose<FlipRule>(recipe.text("flip"), {{"either", FlipRule::either},
                                                     {"upper", FlipRule::upper},
                                                     {"lower", FlipRule::lower},
                                                     {"elbow", FlipRule::elbow},
                                                     {"fall", FlipRule::fall}}),
      .epsilon = recipe.number("epsilon"),
      .threshold = recipe.number("threshold"),
      .t_max = recipe.number("t-max"),
      .integrator = choose<Integrator>(recipe.text("integrator"),
                                       {{"rk4", Integrator::rk4}, {"rk8", Integrator::rk8}}),
      .model = model,
      .driven =
          ever(Quantity::drive_frequency) && (ever(Quantity::drive_x) || ever(Quantity::drive_y)),
      .damped = ever(Quantity::damping)};
  check_forces(recipe, experiment);

  const double step = automatic_step(experiment, agility.value_or(Agility(experiment, extremes)));
  experiment.dt = parse_number(resolve(recipe, "dt", fmt::format("{}", step)));
  check_step_count(recipe, experiment);
  return experiment;
}

Experiment resolve_experiment(Recipe& recipe, MapKind map) {
  return resolve_experiment(recipe, map, std::array{setup_of(recipe)});
}

std::optional<std::string> idle_drive(std::span<const Setup> extremes) {
  const bool has_stroke =
      is_ever_nonzero(extremes, Quantity::drive_x) || is_ever_nonzero(extremes, Quantity::drive_y);
  if (has_stroke == is_ever_nonzero(extremes, Quantity::drive_frequency)) return std::nullopt;
  return fmt::format("the pivot stands still; to shake it, give {} too",
                     has_stroke ? "--drive-frequency" : "--drive-x or --drive-y");
}

std::optional<std::string> long_step(const Experiment& experiment, Agility agility) {
  const double automatic = automatic_step(experiment, agility);
  const double times = std::min(experiment.dt, experiment.t_max) / automatic;
  if (times < 2.999) return std::nullopt;
  return fmt::format(
      "dt = {:g} s is {:.3g} times the step that suits this pendulum, so many values may be "
      "wrong; use --dt {:g}",
      experiment.dt, times, automatic);
}

void check_twin(const Recipe& recipe, const Experiment& experiment) {
  // Both arms turn by epsilon, and the tip of each moves along a chord.
  const double chord = 2 * std::abs(std::sin(experiment.epsilon / 2));
  if (chord < 0.999 * least_epsilon(experiment.precision)) {
    std::string way_out;
    for (const Precision other : {Precision::f64x2, Precision::f64}) {
      if (chord >= least_epsilon(other)) way_out = ", or --precision " + name_of(other);
    }
    throw InvalidSetting(
        "epsilon", recipe.text("epsilon"),
        fmt::format("is lost in the rounding of {}; use {:g} or more{}",
                    name_of(experiment.precision), least_epsilon(experiment.precision), way_out));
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
  return choose<Precision>(
      resolve(recipe, "precision", name_of(automatic)),
      {{"f32", Precision::f32}, {"f64", Precision::f64}, {"f64x2", Precision::f64x2}});
}

Ladder resolve_ladder(Recipe& recipe, const Experiment& experiment, const Checked& checked) {
  Ladder ladder{.tolerance = recipe.number("tolerance"), .refines = recipe.flag("refine")};
  if (!ladder.refines && !recipe.flag("verify")) return ladder;
  const std::string_view flag = ladder.refines ? "refine" : "verify";
  if (experiment.map == MapKind::energy_error) {
    throw InvalidSetting(flag, "true",
                         "energy-error maps the integration itself, so a finer one could never "
                         "agree; choose another map");
  }
  if (!ignores(recipe, "tolerance-floor")) {
    ladder.floor = parse_number(resolve(recipe, "tolerance-floor", fmt::to_string(checked.floor)));
  }
  // Another integrator at another step rounds differently, so it shows the rounding that builds up.
  // Only the rounding of the starts would be the same in both.
  const bool f64_will_do = experiment.precision == Precision::f64 && recipe.is_auto("precision") &&
                           checked.starts_fit_f32;
  Experiment base = experiment;
  if (resolve(recipe, "verify-precision", f64_will_do ? "same" : "next") == "same" &&
      base.precision == Precision::f64) {
    base.precision = Precision::f32;
  }
  ladder.rungs = rungs_above(base, checked.agility);
  if (ladder.rungs.empty()) {
    throw InvalidSetting(
        flag, "true",
        fmt::format("a finer run would pass the limit of {:g} steps a pendulum; use "
                    "a shorter t-max",
                    max_steps));
  }
  if (!ladder.refines) ladder.rungs.resize(1);
  const double times = cost_of(ladder.rungs.front(), false) / cost_of(experiment, checked.plain);
  ladder.worth = static_cast<int>(std::ceil(times)) * (ladder.refines ? 2 : 1);
  return ladder;
}

}  // namespace chaosmap
