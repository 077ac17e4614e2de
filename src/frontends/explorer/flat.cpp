#include "frontends/explorer/flat.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/errors.h"
#include "frontends/explorer/query.h"
#include "frontends/explorer/window.h"
#include "plan/cost.h"
#include "plan/detail.h"
#include "plan/pilot.h"
#include "plan/precision.h"

namespace chaosmap::explorer {
namespace {

constexpr std::int64_t tried_starts = 256;
constexpr double most_flat_work = 1e9;  ///< As `cost_of` counts it. A costlier view is not judged.
constexpr double few = 0.02;            ///< A share of the view that nobody would call a picture.

PilotRun trial_of(const MapPlan& plan) {
  return run_pilot(*plan.system, plan.experiment, population_of(plan.plane), tried_starts);
}

double share_with(const PilotRun& run, Status status) {
  return static_cast<double>(std::ranges::count(run.status, status)) / tried_starts;
}

/// The share that has this status in another view, or nothing if there can be no such view.
std::optional<double> share_in(const Recipe& recipe, Status status, bool piloted = false) {
  try {
    return share_with(trial_of(piloted ? make_plan(recipe) : draft_plan(recipe)), status);
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

Flat cured_by_seeking(std::string why) { return {std::move(why), "Find detail near here"}; }

Flat cured_by(std::string why, std::string label, std::string_view name, std::string_view value) {
  return {std::move(why),
          std::move(label),
          {{fmt::format("{}{}", change_prefix, name), std::string(value)}}};
}

/// For a view in which no start has the event. `whole` is the whole map.
Flat without_events(std::string why, const Recipe& whole) {
  if (share_in(whole, Status::value) > few) return cured_by_seeking(std::move(why));
  return cured_by(std::move(why), "Map the chaos instead", "map", "lyapunov");
}

Flat all_forbidden(const MapPlan& plan, const Recipe& whole) {
  const std::string why =
      fmt::format("Hardly any {} here can have so little energy.", plan.start_noun());
  const auto is_open = [](const Recipe& recipe) {
    return share_in(recipe.with("t-max", "1e-3"), Status::forbidden).value_or(1) < 0.9;
  };
  if (plan.recipe.applies("energy")) {
    const double energy = plan.recipe.number("energy");
    double rise = std::max(std::abs(energy), 1.0) / 16;
    for (int attempt = 0; attempt < 12; ++attempt, rise *= 2) {
      const std::string more = fmt::format("{:.3g}", energy + rise);
      if (is_open(plan.recipe.with("energy", more)))
        return cured_by(why, fmt::format("Raise the energy to {}", more), "energy", more);
    }
  }
  if (is_open(whole) || !plan.recipe.applies("energy"))
    return {why, "Show the whole map", {{"home", "1"}}};
  return cured_by(why, "Stop fixing the energy", "energy", "");
}

Flat all_waiting(const MapPlan& plan, const Recipe& whole) {
  const std::string why =
      fmt::format("Hardly any {} here has {} by {:g} s.", plan.start_noun(),
                  plan.experiment.map == MapKind::event ? "had an event" : event_verb(plan),
                  plan.experiment.t_max);
  const Recipe& recipe = plan.recipe;
  if (!recipe.is_auto("t-max") && share_in(recipe.with("t-max", "auto"), Status::value, true) > few)
    return cured_by(why, "Wait longer", "t-max", "auto");
  return without_events(why, whole.with("t-max", fmt::to_string(plan.experiment.t_max)));
}

Flat without_values(const MapPlan& plan, const PilotRun& run, const Recipe& whole) {
  if (share_with(run, Status::failed) > 0.5) {
    return cured_by(
        "The integration breaks down here.", "Take shorter steps", "dt",
        plan.recipe.is_auto("dt") ? fmt::format("{:.3g}", plan.experiment.dt / 4) : "auto");
  }
  if (share_with(run, Status::forbidden) > 1 - few) return all_forbidden(plan, whole);
  if (share_with(run, Status::not_yet) > 5 * few || share_with(run, Status::never) == 0)
    return all_waiting(plan, whole);
  return without_events(
      fmt::format("Every {} here has too little energy ever to go over.", plan.start_noun()),
      whole);
}

/// For values that differ, but have about one colour since the scale was not made for them.
std::optional<Flat> unfitted(const MapPlan& plan, const ColorMap& colors,
                             const std::vector<double>& values) {
  const double lo = values[values.size() / 50];
  const double hi = values[values.size() - 1 - values.size() / 50];
  if (plan.recipe.text("color-range") == "fit" && colors.palette().decades == 0) return {};
  if (colors.shading().pair || lo == hi) return {};
  const ColorScale& scale = colors.scale();
  const double used = scale.cycles > 0 ? scale.cycles * (scale.share_of(hi) - scale.share_of(lo))
                                       : std::abs(colors.position_of(hi) - colors.position_of(lo));
  if (used > 0.05) return {};
  Flat flat = cured_by("The values here lie in a small part of the colour range.",
                       "Fit the colours", "color-range", "fit");
  if (colors.palette().decades > 0) flat.cure.emplace_back("set.palette", "auto");
  return flat;
}

/// Whether the sorted values have a wide gap, as where two bands meet in a sharp edge.
bool has_a_step(const std::vector<double>& values) {
  const double wide = (values.back() - values.front()) / 5;
  const auto is_gap = [&](double value, double next) { return next - value > wide; };
  return std::ranges::adjacent_find(values, is_gap) != values.end();
}

std::optional<Flat> smooth(const MapPlan& plan) {
  // A plain slope across the window has a roughness of about 0.05.
  constexpr double least_roughness = 0.06;
  const auto is_smooth = [](const MapPlan& of) {
    return WindowProbe(of, of.plane, of.plane.x.count).roughness_around({0, 0}) < least_roughness;
  };
  if (!is_smooth(plan)) return std::nullopt;
  const bool may_wait =
      !traits_of(plan.experiment.map).times_an_event && !plan.recipe.is_auto("t-max");
  if (may_wait && !is_smooth(make_plan(plan.recipe.with("t-max", "auto")))) {
    return cured_by(fmt::format("These {}s have not yet parted by {:g} s.", plan.start_noun(),
                                plan.experiment.t_max),
                    "Wait longer", "t-max", "auto");
  }
  return cured_by_seeking(
      fmt::format("This patch is smooth: its {}s all move alike.", plan.start_noun()));
}

}  // namespace

std::optional<Flat> too_coarse(const MapPlan& plan) {
  const Precision precision = plan.experiment.precision;
  if (plan.recipe.is_auto("precision") || !window_shortfall(plan, precision, plan.plane)) return {};
  return cured_by(fmt::format("In {}, rounding cannot tell these {}s apart.", name_of(precision),
                              plan.start_noun()),
                  "Use more digits", "precision", "auto");
}

std::optional<Flat> diagnose(const MapPlan& plan, const ColorMap& colors, const Recipe& base) {
  if (tried_starts * cost_of(plan.system->kernels(), plan.experiment) > most_flat_work) return {};
  const PilotRun run = trial_of(plan);
  const double valued = share_with(run, Status::value);
  const Recipe whole = at_home(plan.recipe, base);
  // A few starts with values among forbidden ones are all that a low energy has to show.
  if (valued == 0 || (valued <= few && share_with(run, Status::forbidden) == 0))
    return without_values(plan, run, whole);
  if (saddle_shortfall(plan, plan.plane)) {
    return cured_by("Around a saddle or an eye, f64 shows its rounding.", "Use more digits",
                    "precision", "f64x2");
  }
  if (valued < 1 - few) return std::nullopt;

  const std::vector<double> values = run.sorted();
  if (values.empty()) return std::nullopt;
  if (colors.scale().labels > 0) {
    if (colors.shading().times || values.front() != values.back()) return std::nullopt;
    return cured_by_seeking(fmt::format("Every {} here ends the same way.", plan.start_noun()));
  }
  if (auto flat = unfitted(plan, colors, values)) return flat;
  if (has_a_step(values)) return std::nullopt;
  // A whole map may be smooth, as one at an early time is, without anyone being lost in it.
  return magnification_of(plan.recipe, base) > 4 ? smooth(plan) : std::nullopt;
}

}  // namespace chaosmap::explorer
