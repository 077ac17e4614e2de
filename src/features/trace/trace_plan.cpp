#include "features/trace/trace_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "compute/verify.h"
#include "plan/reframe.h"
#include "system/energy.h"

namespace chaosmap {
namespace {

/// The rate that should have taken up the energy, if no value of it can.
const Setting* rate_without_a_root(const Recipe& recipe, const RecipeUse& use,
                                   const Readout& readout) {
  const auto is_lost = [](const Readout::StartValue& part) { return std::isnan(part.value); };
  if (std::ranges::none_of(readout.start, is_lost)) return nullptr;
  return recipe.schema()->lookup("energy") != nullptr ? solved_rate(recipe, use) : nullptr;
}

/// A map with no twin ignores the twin's settings, so they must not stop a trace of its samples.
void give_a_twin(TracePlan& plan) {
  try {
    check_twin(plan, MapKind::divergence);
  } catch (const InvalidSetting& error) {
    if (traits_of(plan.experiment.map).has_twin) throw;
    plan.experiment.epsilon = Experiment{}.epsilon;
    plan.experiment.threshold = Experiment{}.threshold;
    plan.warnings.push_back(
        fmt::format("the twin has the default epsilon and threshold, as the map's {} would not do",
                    error.setting()));
  }
}

/// For one start of a map, which `setting` has named by this `text`.
TracePlan completed(TracePlan plan, std::string_view setting, std::string_view text) {
  plan.natural_step = natural_step_of(*plan.system, plan.corners);
  plan.readout = plan.system->readout(plan.experiment, plan.starts());
  const Recipe& recipe = plan.recipe;
  if (const Setting* rate = rate_without_a_root(recipe, RecipeUse::of_map(recipe), *plan.readout)) {
    throw InvalidSetting(setting, text,
                         fmt::format("is forbidden, as no {} gives it the map's energy; choose one "
                                     "that has a value",
                                     rate->plain_name()));
  }
  give_a_twin(plan);
  return plan;
}

TracePlan plan_pixel(const Recipe& recipe, const std::string& pixel) {
  // A trace has its own check, which also serves where a map's would be refused.
  const MapPlan map = make_plan(recipe.with("verify", "false"));
  TracePlan plan = plan_pixel_of(map, pixel);
  plan.recipe = map.recipe.with("verify", recipe.text("verify"));
  if (recipe.number("transient") != plan.experiment.transient) {
    plan.warnings.push_back(fmt::format(
        "the spectrum covers the whole time, as the pixel keeps to the steps of its {} map, which "
        "has no transient; give --map lyapunov too",
        recipe.text("map")));
  }
  return plan;
}

std::vector<std::string> trace_warnings(const Plan& plan) {
  std::vector<std::string> warnings;
  if (plan.recipe.flag("refine")) {
    warnings.emplace_back(
        "refine is for maps, and without --pixel it leaves a trace's table as it is; for a finer "
        "one, give --integrator rk8 and a shorter --dt");
  }
  const TracePlan trace{plan};
  if (const Warning warning = plan.system->readout(plan.experiment, trace.starts())->warning) {
    warnings.push_back(*warning);
  }
  return warnings;
}

TracePlan plan_start(Recipe recipe) {
  // What `auto` became for a map does not suit one start that is followed all the way.
  recipe.set_resolved_for("");
  const Scope scope{.map = MapKind::separation,
                    .use = {.finds_flips = true, .is_trace = true},
                    .corners = {start_of(recipe)}};
  TracePlan plan{resolve(std::move(recipe), scope,
                         {.cheapest = Precision::f64, .own_warnings = trace_warnings})};
  plan.readout = plan.system->readout(plan.experiment, plan.starts());
  check_energy(plan.recipe, *plan.readout);
  return plan;
}

}  // namespace

void check_energy(const Recipe& recipe, const Readout& readout) {
  const Setting* rate = rate_without_a_root(recipe, {}, readout);
  if (rate == nullptr) return;
  throw InvalidSetting("energy", recipe.text("energy"),
                       fmt::format("this start is forbidden, as it has more energy whatever {} is; "
                                   "give more, or another start",
                                   rate->plain_name()));
}

SampleIndex sample_at(const std::string& pixel, const Recipe& recipe) {
  const auto [x, y] = parse_pixel(pixel, recipe.size("size"));
  const auto samples = static_cast<std::int32_t>(recipe.integer("samples"));
  return {.row = static_cast<std::int32_t>(y) * samples + samples / 2,
          .column = static_cast<std::int32_t>(x) * samples + samples / 2};
}

Starts TracePlan::starts() const {
  if (point) return point->starts();
  if (!pixel) return {start(), Starts::Table{}, 1};
  return {start(), Starts::Rectangle{pixel->axes, pixel->column, 1, pixel->row}, 1};
}

void TracePlan::take_method_of(const Experiment& rung) {
  experiment.integrator = rung.integrator;
  experiment.precision = rung.precision;
  experiment.dt = rung.dt;
}

TracePlan plan_trace(Recipe recipe, const std::optional<std::string>& pixel) {
  if (pixel) return plan_pixel(recipe, *pixel);
  TracePlan plan = plan_start(std::move(recipe));
  check_twin(plan, MapKind::divergence);
  return plan;
}

TracePlan plan_pixel_of(const MapPlan& map, const std::string& pixel) {
  const SampleIndex sample = sample_at(pixel, map.recipe);
  TracePlan plan{with_times(map, false), TracePlan::Pixel{sample, map.plane}};
  plan.corners = {start_at(map.starts({sample.column, sample.row, 1, 1}), 0)};
  return completed(std::move(plan), "pixel", pixel);
}

TracePlan plan_point_of(const MapPlan& map, const WidePoint& point, std::string_view text) {
  Start start = map.plane.fixed;
  // Unless it is in f64x2, a map's sample is a double, whose shortest text has digits beyond it.
  const bool is_wide = map.experiment.precision == Precision::f64x2;
  start[map.plane.x.quantity] = is_wide ? point.x : Wide{point.x.hi};
  start[map.plane.y.quantity] = is_wide ? point.y : Wide{point.y.hi};
  TracePlan plan{with_times(map, false)};
  plan.corners = {start};
  plan.point = StartTable::like(map.starts());
  plan.point->add(start);
  return completed(std::move(plan), "start", text);
}

void refine(TracePlan& plan, Backend& backend, Progress& progress) {
  if (!plan.ladder.refines) return;
  plan.take_method_of(refined_experiment(plan, plan.starts(), backend, progress));
  plan.ladder = {};
}

MapValue outcome_of(const TracePlan& plan, MapKind map, Backend& backend, Progress& progress) {
  if (!offers(*plan.recipe.schema(), map)) return {{NAN, Status::not_computed}};
  Experiment experiment = plan.experiment;
  experiment.map = map;
  if (experiment.period > 0 && map != MapKind::basin) {
    // A basin's clock begins afresh with each period, which would hide an event that names t.
    experiment.dt = Schedule(experiment).dt;
    experiment.period = 0;
  }
  MapValue outcome{{}, std::vector<double>(experiment.channels())};
  backend.run({plan.system->kernels(),
               experiment,
               plan.starts(),
               outcome.channels,
               {&outcome.status, 1},
               0},
              progress);
  outcome.value = outcome.channels.front();
  return outcome;
}

std::string name_of_outcome(const TracePlan& plan, Backend& backend, Progress& progress) {
  const MapValue outcome = outcome_of(plan, MapKind::outcome, backend, progress);
  if (outcome.status != Status::value) return "";
  return plan.system->traits().outcomes.at(static_cast<std::size_t>(outcome.value) - 1);
}

}  // namespace chaosmap
