#include "features/trace/trace_plan.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/errors.h"
#include "compute/verify.h"
#include "plan/input_warnings.h"
#include "plan/map_plan.h"
#include "plan/maps.h"
#include "plan/plan.h"
#include "plan/precision.h"
#include "plan/view.h"
#include "systems/double_pendulum/setup-inl.h"

namespace chaosmap {
namespace {

TracePlan plan_pixel(const Recipe& recipe, const std::string& pixel) {
  // A trace has its own check, which also serves where a map's would be refused.
  const MapPlan map = make_plan(recipe.with("verify", "false"));
  const auto [row, column] = sample_at(pixel, map.recipe);
  const Setup setup = physics::setup_at(map.plane, column, row);
  TracePlan plan{.recipe = map.recipe.with("verify", recipe.text("verify")),
                 .experiment = map.experiment,
                 .start = map.plain ? map.grid.at(column, row) : physics::start_of<double>(setup),
                 .sample = SampleIndex{row, column},
                 .warnings = map.warnings,
                 .setup = setup,
                 .plain = map.plain};
  if (!map.plain)
    plan.experiment.lagrangian =
        physics::si_coefficients_of<double>(setup, map.experiment.model).lagrangian;
  if (map.ladder.refines) plan.map = map;
  return plan;
}

TracePlan plan_start(Recipe recipe) {
  // What `auto` became for a map does not suit one pendulum that is followed all the way.
  recipe.set_resolved_for("");
  const PhasePoint start = start_of(recipe);
  const Setup setup = setup_of(recipe);
  Experiment experiment = resolve_experiment(recipe, MapKind::separation);
  experiment.precision = resolve_precision(
      recipe, recipe.keeps_first_rules()
                  ? starting_precision(experiment, {&setup, 1}, Precision::f64)
                  : automatic_precision(experiment, std::span(&setup, 1), Precision::f64));
  TracePlan plan{.recipe = std::move(recipe),
                 .experiment = experiment,
                 .start = start,
                 .setup = setup,
                 .plain = experiment.is_plain()};
  plan.warnings = input_warnings(plan.recipe, experiment);
  if (plan.recipe.flag("refine")) {
    plan.warnings.emplace_back(
        "refine is for maps, and without --pixel it leaves a trace's table as it is; for a finer "
        "one, give --integrator rk8 and a shorter --dt");
  }
  const bool shaken_sideways = experiment.driven && setup[Quantity::drive_x].hi != 0;
  if (start.theta == 0 && start.theta2 == 0 && start.w1 == 0 && start.w2 == 0 && !shaken_sideways) {
    plan.warnings.emplace_back("the pendulum hangs at rest; give --theta, or --pixel for a map's");
  }
  for (auto warning :
       {precision_shortfall(experiment, {&setup, 1}),
        long_step(experiment, Agility(experiment, {&setup, 1})), idle_drive({&setup, 1})}) {
    if (warning) plan.warnings.push_back(std::move(*warning));
  }
  return plan;
}

}  // namespace

SampleIndex sample_at(const std::string& pixel, const Recipe& recipe) {
  const auto [x, y] =
      parse_point(canonical_value({.name = "pixel", .kind = Setting::Kind::point}, pixel));
  const Size size = recipe.size("size");
  const auto fits = [](double index, int count) {
    return index >= 0 && index < count && index == std::floor(index);
  };
  if (!fits(x, size.width) || !fits(y, size.height)) {
    throw InvalidSetting("pixel", pixel,
                         fmt::format("must be whole numbers from 0,0 at the top left to {},{}",
                                     size.width - 1, size.height - 1));
  }
  const auto samples = static_cast<std::int32_t>(recipe.integer("samples"));
  return {.row = static_cast<std::int32_t>(y) * samples + samples / 2,
          .column = static_cast<std::int32_t>(x) * samples + samples / 2};
}

Starts TracePlan::starts() const {
  return plain ? Starts{.list = &start, .count = 1} : Starts{.count = 1, .setups = &setup};
}

void TracePlan::take_method_of(const Experiment& rung) {
  experiment.integrator = rung.integrator;
  experiment.precision = rung.precision;
  experiment.dt = rung.dt;
  plain = false;
}

TracePlan plan_trace(Recipe recipe, const std::optional<std::string>& pixel) {
  const bool verifies = recipe.flag("verify");
  TracePlan plan = pixel ? plan_pixel(recipe, *pixel) : plan_start(std::move(recipe));
  plan.verifies = verifies;
  Experiment with_twin = plan.experiment;
  with_twin.map = MapKind::divergence;
  try {
    check_twin(plan.recipe, with_twin);
  } catch (const InvalidSetting& error) {
    // A map that has no twin ignored these settings, and its pixels must stay open to a trace.
    if (!pixel || traits_of(plan.experiment.map).has_twin) throw;
    plan.experiment.epsilon = Experiment{}.epsilon;
    plan.experiment.threshold = Experiment{}.threshold;
    plan.warnings.push_back(
        fmt::format("the twin has the default epsilon and threshold, as the map's {} would not do",
                    error.setting()));
  }
  return plan;
}

void refine(TracePlan& plan, Backend& backend, Progress& progress) {
  if (!plan.map || !plan.sample) return;
  const auto [row, column] = *plan.sample;
  plan.take_method_of(refined_experiment(
      *plan.map, std::int64_t{row} * plan.map->plane.x.count + column, backend, progress));
  plan.map.reset();
}

Outcome outcome_of(const TracePlan& plan, MapKind map, Backend& backend, Progress& progress) {
  Experiment experiment = plan.experiment;
  experiment.map = map;
  Outcome outcome{};
  backend.run({experiment, plan.starts(), {&outcome.value, 1}, {&outcome.status, 1}, 0}, progress);
  return outcome;
}

}  // namespace chaosmap
