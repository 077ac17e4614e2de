#include "features/animate/follower.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "output/colors.h"
#include "output/fit.h"
#include "recipe/decimal.h"

namespace chaosmap {
namespace {

/// How much of each knot a uniform cubic B-spline has at a share of its length. It smooths the
/// knots and does not pass through them, but for the two at the ends. No weight is negative, so
/// levels stay in order.
std::map<int, double> spline_weights(double share, int intervals) {
  const int knot = std::min(static_cast<int>(share * intervals), intervals - 1);
  const double t = share * intervals - knot;
  const auto outer = [](double x) { return x * x * x / 6; };
  const auto inner = [](double x) { return (4 - 3 * x * x * (2 - x)) / 6; };
  std::map<int, double> weights{
      {knot - 1, outer(1 - t)}, {knot, inner(t)}, {knot + 1, inner(1 - t)}, {knot + 2, outer(t)}};
  // A knot beyond an end is the one before that end, reflected through it.
  for (const auto& [end, outward] : {std::pair(0, -1), std::pair(intervals, 1)}) {
    if (const auto beyond = weights.extract(end + outward)) {
      weights[end] += 2 * beyond.mapped();
      weights[end - outward] -= beyond.mapped();
    }
  }
  for (auto& [index, weight] : weights) weight = std::max(weight, 0.0);
  return weights;
}

/// Every kind of scale gives as many, so that one kind can turn into another.
std::vector<double> even_levels(MapPlan& plan) {
  const ColorMap colors = resolve_colors(plan);
  const ColorScale scale = colors.shading().times.value_or(colors.scale());
  std::vector<double> levels(level_count);
  for (std::size_t i = 0; i < level_count; ++i) {
    const double share = static_cast<double>(i) / (level_count - 1);
    if (scale.levels.empty()) {
      levels[i] = std::clamp(scale.value_at(share), scale.lo, scale.hi);
      continue;
    }
    const double place = share * static_cast<double>(scale.levels.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), scale.levels.size() - 2);
    levels[i] =
        std::lerp(scale.levels[below], scale.levels[below + 1], place - static_cast<double>(below));
  }
  levels.front() = scale.lo;
  levels.back() = scale.hi;
  return levels;
}

/// The times that shade a map of labels are equalised unless the recipe says otherwise.
bool equalizes(const Recipe& recipe) {
  return recipe.text("color-scale") == "equalize" ||
         (traits_of(recipe.map()).has_labels && recipe.is_auto("color-scale") &&
          recipe.is_auto("color-range"));
}

}  // namespace

bool measures_levels(const Recipe& recipe) {
  return is_fitted(recipe) && recipe.is_auto("color-levels");
}

Follower::Follower(const MapPlan& from, const MapPlan& to, Course course, int intervals)
    : course_(std::move(course)),
      intervals_(intervals),
      pilots_time_(from.recipe.is_auto("t-max") || to.recipe.is_auto("t-max")),
      pilots_levels_(measures_levels(from.recipe) || measures_levels(to.recipe)) {
  for (auto [knot, plan] : {std::pair(0, from), std::pair(intervals, to)}) {
    times_[knot] = plan.experiment.t_max;
    levels_[knot] = even_levels(plan);
  }
  // Fixed bands span decades that would only wash out the other end's colours.
  const auto is_banded = [](MapPlan plan) { return resolve_colors(plan).palette().decades > 0; };
  if (is_banded(from)) levels_[0] = levels_[intervals];
  if (is_banded(to)) levels_[intervals] = levels_[0];
}

Recipe Follower::settled(Recipe recipe, double share) {
  recipe = timed(std::move(recipe), share);
  if (recipe.ignores("color-range")) return recipe;

  Levels levels(level_count);
  const std::map<int, double> straight{{0, 1 - share}, {intervals_, share}};
  for (const auto& [knot, weight] : pilots_levels_ ? spline_weights(share, intervals_) : straight) {
    const Levels& known = levels_at(knot);
    for (std::size_t i = 0; i < level_count; ++i) levels[i] += weight * known[i];
  }
  if (!pilots_levels_ && levels_at(0) == levels_at(intervals_)) levels = levels_at(0);
  levels.back() = std::max(levels.back(), std::nextafter(levels.front(), HUGE_VAL));

  Recipe colors = recipe.blank();
  const auto end_text = [&](std::size_t end, std::size_t beside) {
    return Decimal(levels[end]).roundest(std::abs(levels[beside] - levels[end]) / 1000).text();
  };
  colors.set("color-range",
             fmt::format("{}:{}", end_text(0, 1), end_text(level_count - 1, level_count - 2)));
  if (equalizes(recipe)) {
    colors.set("color-scale", "equalize");
    colors.set("color-levels", levels_text(levels));
  }
  recipe.override_with(colors);
  return recipe;
}

Recipe Follower::timed(Recipe recipe, double share) {
  if (!pilots_time_) return recipe;
  double t_max = 0;
  for (const auto& [knot, weight] : spline_weights(share, intervals_)) {
    t_max += weight * time_at(knot);
  }
  return recipe.with("t-max", fmt::format("{:.5g}", t_max));
}

double Follower::time_at(int knot) {
  for (int next = 1; !times_.contains(knot); ++next) {
    if (times_.contains(next)) continue;
    const MapPlan plan = make_plan(course_(1.0 * next / intervals_).with("t-max", "auto"));
    // What has appeared should not go dark again, if the end will show it.
    const double least = std::min(times_.at(next - 1), times_.at(intervals_));
    times_[next] = std::max(plan.experiment.t_max, least);
  }
  return times_.at(knot);
}

const Follower::Levels& Follower::levels_at(int knot) {
  // They are found in order, since a knot that has nothing to fit keeps those of the one before.
  for (int next = 1; !levels_.contains(knot); ++next) {
    if (levels_.contains(next)) continue;
    const double share = 1.0 * next / intervals_;
    MapPlan plan = draft_plan(timed(course_(share), share));
    const Levels found = even_levels(plan);
    levels_[next] = plan.recipe.resolved("color-levels") == "none" ? levels_.at(next - 1) : found;
  }
  return levels_.at(knot);
}

}  // namespace chaosmap
