#include "features/uncertainty/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.h"
#include "features/uncertainty/fit.h"
#include "plan/precision.h"
#include "plan/view.h"
#include "recipe/values.h"

namespace chaosmap::uncertainty {
namespace {

constexpr Limits epsilon_limits{.least = 1e-30, .most = 0.5};

std::string checked(const std::optional<std::string>& text, const Setting& setting) {
  return canonical_value(setting, text ? *text : setting.default_text);
}

/// One sample, as wide as the displacement, at an edge of the axis.
PlaneAxis cell_at(PlaneAxis axis, double edge, double epsilon) {
  axis.center = {axis.center.hi + edge * axis.width.hi};
  axis.width = {epsilon * axis.width.hi};
  axis.count = 1;
  return axis;
}

/// Whether the precision resolves the displacement as it must a map's pixel, at the worst corner.
bool resolves(const Plan& plan, Precision precision, const Plane& plane, double epsilon) {
  return std::ranges::none_of(std::array{-0.5, 0.5}, [&](double edge) {
    const Axes cell{cell_at(plane.x, edge, epsilon), cell_at(plane.y, edge, epsilon)};
    return window_shortfall(plan, precision, cell).has_value();
  });
}

[[noreturn]] void refuse_epsilons(const Plan& plan, const Plane& plane, const Sampling& sampling) {
  const double lo = sampling.epsilons.back();
  const double hi = sampling.epsilons.front();
  double enough = lo;
  while (enough < 1 && !resolves(plan, Precision::f64x2, plane, enough)) enough *= 10;
  const std::string way_out =
      10 * enough <= epsilon_limits.most
          ? fmt::format("use {:.3g}:{:g}, or widen the window", enough, std::max(10 * enough, hi))
          : "widen the window";
  throw InvalidSetting(
      "epsilon-range", fmt::format("{:g}:{:g}", lo, hi),
      fmt::format("{:g} of this window is lost in rounding, even in f64x2; {}", lo, way_out));
}

Warning displacement_shortfall(const Plan& plan, const Plane& plane, const Sampling& sampling) {
  const double epsilon = sampling.epsilons.back();
  if (!resolves(plan, Precision::f64x2, plane, epsilon)) refuse_epsilons(plan, plane, sampling);
  Precision cheapest = Precision::f32;
  while (!resolves(plan, cheapest, plane, epsilon)) cheapest = finer(cheapest);
  if (plan.experiment.precision >= cheapest) return pitch_shortfall(plan, plane);
  return fmt::format(
      "in {}, rounding is a visible part of an epsilon of {:g} of this window; use --precision {}",
      name_of(plan.experiment.precision), epsilon, name_of(cheapest));
}

/// Warns of settings that have no effect here, though a user might well expect them to.
void warn_of_idle_settings(MapPlan& plan) {
  const bool has_events = plan.experiment.map == MapKind::event;
  const std::array<std::array<std::string_view, 2>, 4> reasons{{
      {"map", has_events ? "it has no labels, so the outcome is measured, which is the first event"
                         : "it has no labels, so the outcome is measured, which is the first flip"},
      {"epsilon", "the displacements are those of --epsilon-range"},
      {"verify", "to check the result, run again with a smaller --dt"},
      {"refine", "to check the result, run again with a smaller --dt"},
  }};
  for (const auto& [name, reason] : reasons) {
    if (plan.recipe.text(name) == plan.recipe.setting(name).default_text) continue;
    if (name == "map" && traits_of(plan.recipe.map()).has_labels) continue;
    plan.warnings.push_back(fmt::format("{} is ignored: {}", name, reason));
  }
}

}  // namespace

Sampling sampling_of(const Options& options) {
  using Kind = Setting::Kind;
  const std::string text = checked(options.epsilon_range, {.name = "epsilon-range",
                                                           .kind = Kind::range,
                                                           .default_text = default_epsilon_range,
                                                           .limits = epsilon_limits});
  const std::vector<double> epsilons = epsilons_over(parse_range(text));
  if (std::ssize(epsilons) < least_rows) {
    throw InvalidSetting(
        "epsilon-range", text,
        fmt::format("is too short to show a slope; span a decade or more, as in {}",
                    default_epsilon_range));
  }
  const std::string count = checked(options.count, {.name = "count",
                                                    .kind = Kind::integer,
                                                    .default_text = default_count,
                                                    .limits = {.least = 1, .most = 1e9}});
  const std::string seed = checked(options.seed, {.name = "seed",
                                                  .kind = Kind::integer,
                                                  .default_text = default_seed,
                                                  .limits = {.least = 0, .most = 1e15}});
  return {.epsilons = epsilons,
          .count = parse_integer(count),
          .seed = static_cast<std::uint64_t>(parse_integer(seed))};
}

MapPlan plan_for(Recipe recipe, const Sampling& sampling) {
  // What `auto` became for a map's pixels does not suit displacements far smaller than those.
  recipe.set_resolved_for("");
  const bool of_basins = recipe.map() == MapKind::basin;
  const MapKind map = of_basins ? MapKind::basin : labelled_map(*recipe.schema());
  if (!offers(*recipe.schema(), map)) {
    throw BadInput(
        "uncertainty compares outcomes, and this system has none; give it events or angles, "
        "or compare its attractors with --map basin");
  }
  Plane plane = plane_of(recipe);
  plane.x.count = plane.y.count = 1;
  Scope scope{map, !of_basins, RecipeUse::of_map(recipe), plane.corners(), &plane};
  scope.use.finds_flips = map == MapKind::flip;
  const auto shortfall = [&](const Plan& plan) {
    return displacement_shortfall(plan, plane, sampling);
  };
  MapPlan plan{resolve(std::move(recipe), scope, {.spacing_shortfall = shortfall}), plane};
  warn_of_idle_settings(plan);
  return plan;
}

std::string_view labels_name(const Plan& plan) {
  return traits_of(plan.experiment.map == MapKind::basin ? MapKind::basin : MapKind::outcome).name;
}

}  // namespace chaosmap::uncertainty
