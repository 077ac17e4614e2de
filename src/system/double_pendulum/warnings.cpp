#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "recipe/number.h"
#include "system/double_pendulum/double_pendulum.h"

namespace chaosmap::double_pendulum {
namespace {

/// Whether the angle, which is NaN if it varies, is an odd multiple of pi but for rounding.
bool is_at_the_top(double angle) {
  return std::abs(std::remainder(angle - std::numbers::pi, 2 * std::numbers::pi)) < 1e-14;
}

/// For an angle such as 3.14, if pi itself would put an arm exactly where a flip counts.
Warning warn_of_rounded_pi(const Recipe& recipe, const RecipeUse& use) {
  const auto multiple_in = [&](std::string_view name) {
    return use.varies(name) ? std::nullopt : multiple_cut_short(recipe.text(name));
  };
  const auto meant = [&](std::string_view name) {
    return use.varies(name) ? std::nan("")
                            : parse_number(multiple_in(name).value_or(recipe.text(name)));
  };
  const bool is_absolute = recipe.has("theta2") || use.varies("theta2");
  const std::string_view second = is_absolute ? "theta2" : "phi";
  const double upper = meant("theta");
  const double lower = meant(second) + (is_absolute ? 0 : upper);
  const double elbow = meant(second) - (is_absolute ? upper : 0);

  const auto rule = recipe.choice<FlipRule>("flip");
  const bool by_either = rule == FlipRule::either;
  const bool by_upper = (by_either || rule == FlipRule::upper) && is_at_the_top(upper);
  const bool by_lower = (by_either || rule == FlipRule::lower) && is_at_the_top(lower);
  const bool by_elbow = rule == FlipRule::elbow && is_at_the_top(elbow);

  std::vector<DoubtfulAngle> doubts;
  const auto doubt = [&](std::string_view name) {
    if (const auto multiple = multiple_in(name)) {
      doubts.push_back({name, *multiple, recipe.text(name) + "rad"});
    }
  };
  if (by_upper || (is_absolute ? by_elbow : by_lower)) doubt("theta");
  if (by_lower || by_elbow) doubt(second);
  if (doubts.empty()) return {};
  return fmt::format(
      "with pi rounded, an arm starts just off the top and may flip at once; give {}, or else {}",
      flags_for(use, doubts, &DoubtfulAngle::as_meant),
      flags_for(use, doubts, &DoubtfulAngle::as_read));
}

/// Whoever counts the lower arm's angle from the vertical expects its rate to count from there too.
Warning warn_of_shared_rate(const Recipe& recipe, const RecipeUse& use) {
  const auto is_given = [&](std::string_view name) { return recipe.has(name) || use.varies(name); };
  if (!is_given("theta2") ||
      std::ranges::any_of(std::array{"omega2", "beta", "p2", "p-phi"}, is_given))
    return {};
  if (!use.varies("alpha") && recipe.number("alpha") == 0) return {};
  return "the lower arm starts with the upper arm's rate too, since beta is 0; to start it without "
         "turning, give --omega2 0, or else --beta 0";
}

}  // namespace

std::vector<Warning> DoublePendulum::input_warnings(const Recipe& recipe,
                                                    const RecipeUse& use) const {
  return {use.finds_flips ? warn_of_rounded_pi(recipe, use) : Warning(),
          warn_of_shared_rate(recipe, use)};
}

Warning DoublePendulum::idle_parameters(std::span<const Start> corners) const {
  const bool has_stroke =
      is_ever_nonzero(corners, Q::drive_x) || is_ever_nonzero(corners, Q::drive_y);
  if (has_stroke == is_ever_nonzero(corners, Q::drive_frequency)) return {};
  return fmt::format("the pivot stands still; to shake it, give {} too",
                     has_stroke ? "--drive-frequency" : "--drive-x or --drive-y");
}

/// The kernels stop a damped swing of under 4e-15 in f32, or 4e-121 otherwise, but a drive could
/// have pumped it up. The margin is for a swing that shrinks at first.
Warning DoublePendulum::precision_shortfall(const Experiment& experiment,
                                            const Start& start) const {
  if (!config().driven || !config().damped) return {};
  const PhasePoint point = physics::phase_point_of<double>(config(), start);
  const auto [upper, lower] = physics::pose_of(point).arms;
  const double length = scales(start).quantities[Q::drive_x];
  const double swing = std::abs(upper.sin) + std::abs(lower.sin) +
                       experiment.dt * (std::abs(point.w1) + std::abs(point.w2)) +
                       std::abs(start[Q::drive_x].hi) / length;
  const bool single = experiment.precision == Precision::f32;
  if (swing == 0 || std::isnan(swing) || swing >= (single ? 1e-9 : 1e-115)) return {};
  return fmt::format(
      "in {}, friction stops a swing as small as {:.2g} before a drive can grow it; {}",
      name_of(experiment.precision), swing,
      single ? "use --precision f64" : "start from a larger one");
}

}  // namespace chaosmap::double_pendulum
