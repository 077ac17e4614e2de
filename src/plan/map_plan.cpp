#include "plan/map_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "base/errors.h"
#include "plan/duration.h"
#include "plan/pilot.h"
#include "plan/precision.h"
#include "plan/view.h"

namespace chaosmap {
namespace {

void check_sample_count(const Recipe& recipe, const Plane& plane) {
  const std::int64_t samples = std::int64_t{plane.x.count} * plane.y.count;
  if (samples <= max_samples) return;
  const std::string_view name = recipe.integer("samples") > 1 ? "samples" : "size";
  throw InvalidSetting(
      name, recipe.text(name),
      fmt::format("makes {} {}s at size {}, and the limit is {}", samples,
                  recipe.schema()->system().start_noun, recipe.text("size"), max_samples));
}

/// Whether it is the default map, at any size.
bool is_default_map(const Recipe& recipe) {
  return std::ranges::all_of(recipe.settings(), [&](const Setting& setting) {
    return setting.decides != Setting::Decides::values || setting.name == "size" ||
           setting.name == "samples" || !recipe.has(setting.name) ||
           (recipe.text(setting.name) == setting.default_text && setting.instead_of.empty());
  });
}

/// Whether it is the default map, widened to a screen's shape so that it repeats, with a t-max that
/// `auto` has left at the default. The explorer opens with that, and should not wait for a pilot.
bool is_default_map_widened(const Recipe& recipe, const Plane& plane) {
  const auto has_a_whole_turn = [](const PlaneAxis& axis) {
    return axis.angle && axis.center.hi == 0 && axis.width.hi > 0.999 * 2 * std::numbers::pi;
  };
  if (!has_a_whole_turn(plane.x) || !has_a_whole_turn(plane.y)) return false;
  const std::string_view usual_time = recipe.setting("t-max").default_text;
  if (recipe.resolved("t-max") != usual_time) return false;
  Recipe usual = recipe.with("t-max", usual_time);
  for (const std::string_view range : {"x-range", "y-range"}) {
    usual = usual.with(range, recipe.setting(range).default_text);
  }
  return is_default_map(usual);
}

/// A draft has no pilot, and takes the shortest time that one could choose.
void resolve_duration(Recipe& recipe, const Scope& scope, bool piloted) {
  if (!recipe.is_auto("t-max") || recipe.resolved("t-max")) return;
  // A system is made for a given time, so the pilot needs a plan of its own.
  const double transient = scope.map == MapKind::lyapunov ? recipe.number("transient") : 0;
  const Recipe timed = recipe.with("t-max", fmt::to_string(transient + Experiment{}.t_max));
  const Plan plan = resolve(timed, scope, {.is_draft = !piloted});
  const double duration = piloted ? automatic_duration(plan, *scope.plane)
                                  : transient + shortest_duration(plan.natural_step);
  recipe.record_resolved("t-max", fmt::format("{:.12g}", duration));
}

MapPlan plan_map(Recipe recipe, bool piloted) {
  const Plane plane = plane_of(recipe);
  check_sample_count(recipe, plane);
  const Scope scope{.map = recipe.map(),
                    .use = RecipeUse::of_map(recipe),
                    .corners = plane.corners(),
                    .plane = &plane};
  resolve_duration(recipe, scope, piloted);
  Policy policy{.spacing_shortfall = [&](const Plan& plan) { return pitch_shortfall(plan, plane); },
                .is_draft = !piloted,
                .has_ladder = true};
  const bool is_known = recipe.schema()->system().default_map_fits_f32 &&
                        (is_default_map(recipe) || is_default_map_widened(recipe, plane));
  if (piloted && !is_known) policy.pilot = population_of(plane);

  MapPlan plan{resolve(std::move(recipe), scope, policy), plane};
  plan.mirrored = traits_of(scope.map).mirrors && plan.system->is_symmetric(plane);
  const bool is_shaded = plan.recipe.flag("shade");
  return with_times(std::move(plan), is_shaded);
}

}  // namespace

Starts MapPlan::starts(const Region& region) const {
  const std::int64_t first = std::int64_t{region.top} * region.width;
  return {plane.fixed, Starts::Rectangle{{plane.x, plane.y}, region.left, region.width, first},
          region.samples()};
}

MapPlan MapPlan::resampled(std::int32_t columns, std::int32_t rows) const {
  MapPlan plan = *this;
  plan.plane.x.count = columns;
  plan.plane.y.count = rows;
  return plan;
}

MapPlan make_plan(Recipe recipe) { return plan_map(std::move(recipe), true); }

MapPlan with_times(MapPlan plan, bool wanted) {
  plan.experiment.keeps_times = wanted && traits_of(plan.experiment.map).has_labels;
  for (Experiment& rung : plan.ladder.rungs) rung.keeps_times = plan.experiment.keeps_times;
  return plan;
}

MapPlan draft_plan(Recipe recipe) { return plan_map(std::move(recipe), false); }

}  // namespace chaosmap
