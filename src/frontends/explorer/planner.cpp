#include "frontends/explorer/planner.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/errors.h"
#include "base/wording.h"
#include "cpu/cpu_backend.h"
#include "frontends/explorer/query.h"
#include "output/colors.h"
#include "plan/pilot.h"
#include "plan/precision.h"
#include "plan/view.h"

namespace chaosmap::explorer {
namespace {

/// It has two back ends, so that a search does not hold up the views.
Processor pilots_processor(int threads) {
  constexpr int most_threads = 8;  // A pilot has too few starts for more.
  Processor processor = choose_processor(
      {.backend = "cpu", .threads = fmt::to_string(std::min(threads, most_threads))});
  processor.others.push_back(
      std::make_unique<CpuBackend>(processor.instruction_set, processor.threads));
  return processor;
}

/// Of a size, only the shape matters to the window, and only if that is given by its span.
std::string window_key_of(const Recipe& recipe) {
  const auto [width, height] = recipe.applies("span") ? recipe.size("size") : Size{1, 1};
  const int common = std::gcd(width, height);
  return recipe.with("size", fmt::format("{}x{}", width / common, height / common))
      .with("samples", "1")
      .fingerprint();
}

/// Equal for recipes whose settings that decide no values are equal.
std::string look_key_of(const Recipe& recipe) {
  std::string key;
  for (const Setting& setting : recipe.settings()) {
    if (setting.decides == Setting::Decides::values || !recipe.has(setting.name)) continue;
    key += fmt::format("\n{}={}", setting.name, recipe.text(setting.name));
  }
  return key;
}

void adopt(Recipe& recipe, const Recipe& earlier, std::string_view name) {
  const std::optional<std::string> value = earlier.resolved(name);
  if (value && recipe.is_auto(name)) recipe.record_resolved(name, *value);
}

/// Whether the plane's pitch rules out the precisions that the plan's own does, and no others.
bool needs_same_precision(MapPlan plan, const Plane& plane) {
  return std::ranges::all_of(std::array{Precision::f32, Precision::f64}, [&](Precision precision) {
    plan.experiment.precision = precision;
    return pitch_shortfall(plan, plane).has_value() ==
           pitch_shortfall(plan, plan.plane).has_value();
  });
}

void check_steps(const MapPlan& plan) {
  const double steps = plan.experiment.t_max / plan.experiment.dt;
  if (steps <= most_steps) return;
  const char* const name = plan.recipe.is_auto("dt") ? "t-max" : "dt";
  throw InvalidSetting(
      name, plan.recipe.text(name),
      fmt::format("makes {} steps a {}, and the explorer's limit is {:.0f}; render takes more",
                  text_above(steps, most_steps), plan.start_noun(), most_steps));
}

}  // namespace

Planner::Planner(int threads) : processor_(pilots_processor(threads)) {}

void Planner::run(const std::function<void(const Progress&)>& job, const Wanted& wanted) {
  jobs_.run(
      [&](Backend& backend, Progress& progress) {
        const PilotScope scope(backend, progress);
        job(progress);
      },
      wanted);
}

std::shared_ptr<const ResolvedView> Planner::resolve(const Recipe& recipe, const Wanted& wanted) {
  const std::string key =
      fmt::format("{}{}", recipe.schema()->system().identity, fields_of(recipe));
  std::shared_ptr<const ResolvedView> view = views_.find(key);
  if (view) return view;
  const auto make = [&](const Progress& /*progress*/) {
    view = views_.find(key);  // It may have come while this job waited.
    if (view) return;
    view = std::make_shared<ResolvedView>(make_view(recipe));
    views_.put(key, view);
    windows_.put(view->window_key, view);
  };
  run(make, wanted);
  return view;
}

/// Pilots go by the window and not by its samples, so those of an earlier view of it still hold.
ResolvedView Planner::make_view(Recipe recipe) {
  std::string window_key = window_key_of(recipe);
  const std::shared_ptr<const ResolvedView> earlier = windows_.find(window_key);
  if (earlier) {
    const Recipe& known = earlier->plan.recipe;
    adopt(recipe, known, "t-max");
    adopt(recipe, known, "attractors");
    if (needs_same_precision(earlier->plan, plane_of(recipe))) adopt(recipe, known, "precision");
  }
  MapPlan plan = make_plan(std::move(recipe));
  check_steps(plan);
  if (earlier && earlier->plan.experiment.precision == plan.experiment.precision) {
    const Recipe& known = earlier->plan.recipe;
    if (is_fitted(plan.recipe)) adopt(plan.recipe, known, "color-levels");
    if (look_key_of(known) == look_key_of(plan.recipe)) {
      adopt(plan.recipe, known, "color-range");
      adopt(plan.recipe, known, "state-range");
    }
  }
  ColorMap colors = resolve_colors(plan);
  return {std::move(plan), std::move(colors), std::move(window_key)};
}

std::optional<Flat> Planner::flatness(const ResolvedView& view, const Recipe& base,
                                      const Wanted& wanted) {
  if (auto flat = too_coarse(view.plan)) return flat;
  const std::string key =
      fmt::format("{} {}{}", view.window_key, name_of(view.plan.experiment.precision),
                  look_key_of(view.plan.recipe));
  if (const auto known = flats_.find(key)) return *known;
  std::optional<Flat> flat;
  run([&](const Progress& /*progress*/) { flat = diagnose(view.plan, view.colors, base); }, wanted);
  flats_.put(key, std::make_shared<std::optional<Flat>>(flat));
  return flat;
}

}  // namespace chaosmap::explorer
