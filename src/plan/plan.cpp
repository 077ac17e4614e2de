#include "plan/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/errors.h"
#include "base/wording.h"
#include "plan/attractors.h"
#include "plan/cost.h"
#include "plan/input_warnings.h"
#include "plan/pilot.h"
#include "plan/precision.h"
#include "plan/step_size.h"
#include "recipe/number.h"
#include "system/lagrangian/model.h"

namespace chaosmap {
namespace {

void check_energy_map(const Plan& plan) {
  const SystemTraits traits = plan.system->traits();
  if (plan.experiment.map != MapKind::energy_error || traits.conserves_energy()) return;
  throw InvalidSetting("map", "energy-error",
                       fmt::format("needs the energy to be conserved, and {} changes it; to check "
                                   "another map, use --verify",
                                   traits.damped ? "friction" : traits.drive));
}

void check_transient(const Plan& plan) {
  const Experiment& experiment = plan.experiment;
  if (experiment.transient == 0) return;
  if (experiment.transient >= experiment.t_max * (1 - 1e-12)) {
    throw InvalidSetting("transient", plan.recipe.text("transient"),
                         fmt::format("leaves nothing before t-max, which is {:g} s; use less, or a "
                                     "longer --t-max",
                                     experiment.t_max));
  }
  if (experiment.transient < std::min(experiment.dt, experiment.t_max) / 16) {
    throw InvalidSetting(
        "transient", plan.recipe.text("transient"),
        fmt::format("is far less than one step, which is {:g} s; use 0, or more", experiment.dt));
  }
}

std::int32_t state_size_of(const Schema& schema) {
  std::int32_t size = 0;
  for (const Setting& row : schema.quantities()) {
    if (row.quantity.role == Quantity::Role::rate) size = row.quantity.index + 1;
  }
  return size;
}

void resolve_step(Plan& plan) {
  Recipe& recipe = plan.recipe;
  Experiment& experiment = plan.experiment;
  const double automatic = automatic_step(experiment, plan.natural_step);
  experiment.dt = parse_number(recipe.resolve("dt", fmt::to_string(automatic)));
  check_transient(plan);

  const double steps = experiment.t_max / Schedule::step_of(experiment);
  if (steps <= max_steps) return;
  const std::string excess =
      fmt::format("{} steps a {}, and the limit is {:g}", text_above(steps, max_steps),
                  plan.start_noun(), max_steps);
  if (recipe.is_auto("dt")) {
    throw InvalidSetting(
        "t-max", recipe.text("t-max"),
        fmt::format("at this {}'s step of {:g} s that is {}; use {:g} or less", plan.system_noun(),
                    experiment.dt, excess, experiment.dt * max_steps));
  }
  throw InvalidSetting("dt", recipe.text("dt"),
                       fmt::format("makes {}; use {:g} or more, or a shorter t-max", excess,
                                   experiment.t_max / max_steps));
}

Warning shortfall_of(const Plan& plan, const Policy& policy) {
  const Warning spacing = policy.spacing_shortfall ? policy.spacing_shortfall(plan) : Warning();
  return spacing ? spacing : precision_shortfall(plan);
}

/// Returns whether f32 would have served for the starts themselves.
bool resolve_precision(Plan& plan, const Scope& scope, const Policy& policy) {
  Recipe& recipe = plan.recipe;
  const Precision starting = starting_precision(plan, scope.plane, policy.cheapest);
  Precision& precision = plan.experiment.precision;
  precision = policy.cheapest;
  while (precision != Precision::f64x2 && shortfall_of(plan, policy)) precision = finer(precision);
  const bool starts_fit_f32 = (scope.plane != nullptr ? starting : precision) == Precision::f32;

  if (recipe.keeps_first_rules()) {
    precision = starting;
  } else if (policy.pilot && recipe.is_auto("precision") && !recipe.resolved("precision")) {
    precision = piloted_precision(plan, *policy.pilot);
  }
  recipe.resolve("precision", name_of(precision));
  precision = recipe.choice<Precision>("precision");
  return starts_fit_f32;
}

/// In any other precision, a window that is too narrow earns only a warning.
void check_window(const Plan& plan, const Plane& plane) {
  if (plan.experiment.precision != Precision::f64x2) return;
  const Warning shortfall = window_shortfall(plan, Precision::f64x2, plane);
  if (!shortfall) return;
  const auto pitch = [](const PlaneAxis& axis) { return axis.width.hi / axis.count; };
  std::string_view name = pitch(plane.y) < pitch(plane.x) ? "y-range" : "x-range";
  if (plan.recipe.applies("span")) name = "span";
  throw InvalidSetting(name, plan.recipe.text(name), "no precision is finer, and " + *shortfall);
}

}  // namespace

Plan resolve(Recipe recipe, const Scope& scope, const Policy& policy) {
  const std::shared_ptr<const System> system = recipe.schema()->system().make(recipe, scope);
  const bool has_transient = scope.map == MapKind::lyapunov || scope.use.is_trace;
  const Experiment experiment{.map = scope.map,
                              .epsilon = recipe.number("epsilon"),
                              .threshold = recipe.number("threshold"),
                              .t_max = recipe.number("t-max"),
                              .integrator = recipe.choice<Integrator>("integrator"),
                              .labels_event = scope.labels_event,
                              .transient = has_transient ? recipe.number("transient") : 0,
                              .state_size = state_size_of(*recipe.schema())};
  Plan plan{std::move(recipe), system, experiment, scope.corners};
  check_energy_map(plan);
  system->kernels().chosen_for(experiment);  // It may have to read a formula, and refuse that.
  plan.natural_step =
      policy.natural_step ? policy.natural_step(*system) : natural_step_of(*system, plan.corners);
  if (scope.map == MapKind::basin) plan.experiment.period = basin_period(plan);
  resolve_step(plan);
  if (scope.map == MapKind::basin && !policy.is_draft) resolve_attractors(plan, scope, policy);
  const bool starts_fit_f32 = resolve_precision(plan, scope, policy);
  if (scope.plane != nullptr) check_window(plan, *scope.plane);
  if (traits_of(scope.map).has_twin) check_twin(plan, scope.map);
  if (policy.has_ladder) resolve_ladder(plan, starts_fit_f32);

  plan.warnings = input_warnings({{plan, scope.use}});
  if (policy.own_warnings) {
    std::ranges::move(policy.own_warnings(plan), std::back_inserter(plan.warnings));
  }
  for (const Warning& warning : {shortfall_of(plan, policy), long_step(plan)}) {
    if (!warning) continue;
    plan.method_warnings.push_back(*warning);
    plan.warnings.push_back(*warning);
  }
  if (scope.map == MapKind::basin && !policy.is_draft && label_names(plan).empty()) {
    plan.warnings.push_back(no_attractors_warning());
  }
  if (const Warning idle = system->idle_parameters(plan.corners)) plan.warnings.push_back(*idle);
  return plan;
}

bool offers(const Schema& schema, MapKind map) {
  return std::ranges::count(schema.system().maps, map) > 0;
}

MapKind labelled_map(const Schema& schema) {
  return offers(schema, MapKind::event) ? MapKind::event : MapKind::flip;
}

std::vector<std::string> label_names(const Plan& plan) {
  if (!traits_of(plan.experiment.map).has_labels) return {};
  if (plan.experiment.map != MapKind::basin) return plan.system->traits().outcomes;
  std::vector<std::string> names;
  for (const Attractor& attractor : plan.system->model()->equations.given.attractors) {
    names.push_back(attractor_name(attractor, plan.experiment.period > 0));
  }
  return names;
}

std::string event_verb(const Plan& plan) {
  MapKind map = plan.experiment.map;
  if (map == MapKind::divergence) return "diverged";
  if (map == MapKind::basin) return "settled";
  if (map == MapKind::outcome) map = labelled_map(*plan.recipe.schema());
  const SystemTraits traits = plan.system->traits();
  return map == MapKind::event ? traits.event.verb : traits.flip.verb;
}

double natural_step_of(const System& system, std::span<const Start> starts) {
  double step = HUGE_VAL;
  for (const Start& start : starts) step = std::min(step, system.natural_step(start, Angles::any));
  return step;
}

void check_twin(const Plan& plan, MapKind map) {
  const Recipe& recipe = plan.recipe;
  const Experiment& experiment = plan.experiment;
  // Distances count an angle by its sine and cosine, which move along a chord.
  const double offset = recipe.schema()->quantity(0).is_angle()
                            ? 2 * std::abs(std::sin(experiment.epsilon / 2))
                            : experiment.epsilon;
  if (offset < 0.999 * least_epsilon(experiment.precision)) {
    std::string way_out;
    for (const Precision other : {Precision::f64x2, Precision::f64}) {
      if (offset >= least_epsilon(other))
        way_out = fmt::format(", or --precision {}", name_of(other));
    }
    throw InvalidSetting(
        "epsilon", recipe.text("epsilon"),
        fmt::format("is lost in the rounding of {}; use {:g} or more{}",
                    name_of(experiment.precision), least_epsilon(experiment.precision), way_out));
  }
  const double at_start = plan.system->traits().twin_distance * offset;
  if (map == MapKind::divergence && experiment.threshold <= at_start) {
    throw InvalidSetting(
        "threshold", recipe.text("threshold"),
        fmt::format("the twins start {:.3g} apart; use more than that, or a smaller epsilon",
                    at_start));
  }
}

void resolve_ladder(Plan& plan, bool starts_fit_f32) {
  Recipe& recipe = plan.recipe;
  const Experiment& experiment = plan.experiment;
  Ladder& ladder = plan.ladder;
  ladder = {.tolerance = recipe.number("tolerance"), .refines = recipe.flag("refine")};
  if (traits_of(experiment.map).has_labels) ladder.tolerance = 0;
  if (!ladder.refines && !recipe.flag("verify")) return;

  const std::string_view flag = ladder.refines ? "refine" : "verify";
  if (experiment.map == MapKind::energy_error) {
    throw InvalidSetting(flag, "true",
                         "energy-error maps the integration itself, so a finer one could never "
                         "agree; choose another map");
  }
  if (!traits_of(experiment.map).times_an_event) {
    const double floor = automatic_floor(*plan.system, experiment.map, plan.corners);
    ladder.floor = parse_number(recipe.resolve("tolerance-floor", fmt::to_string(floor)));
  }

  // Another integrator at another step rounds differently, so it shows the rounding that builds up.
  // Only the rounding of the starts would be the same in both.
  const bool is_f64 = experiment.precision == Precision::f64;
  const bool f64_will_do = is_f64 && recipe.is_auto("precision") && starts_fit_f32;
  Experiment base = experiment;
  if (recipe.resolve("verify-precision", f64_will_do ? "same" : "next") == "same" && is_f64) {
    base.precision = Precision::f32;
  }

  ladder.rungs = rungs_above(base, plan.natural_step);
  if (ladder.rungs.empty()) {
    throw InvalidSetting(
        flag, "true",
        fmt::format("a finer run would pass the limit of {:g} steps a {}; use a shorter t-max",
                    max_steps, plan.start_noun()));
  }
  if (!ladder.refines) ladder.rungs.resize(1);
  const double times = cost_of(plan.system->kernels(), ladder.rungs.front()) /
                       cost_of(plan.system->kernels(), experiment);
  ladder.weight = static_cast<int>(std::ceil(times)) * (ladder.refines ? 2 : 1);
}

}  // namespace chaosmap
