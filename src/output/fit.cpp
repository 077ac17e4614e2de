#include "output/fit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/errors.h"
#include "plan/cost.h"
#include "plan/pilot.h"
#include "recipe/decimal.h"
#include "recipe/number.h"
#include "recipe/text.h"
#include "recipe/values.h"

namespace chaosmap {
namespace {

/// As `cost_of` counts work. A core does so much in under a second.
constexpr double fitting_work = 4e8;

double percentile(std::span<const double> sorted, double percent) {
  const double place = percent / 100 * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   place - std::floor(place));
}

}  // namespace

std::vector<double> measure_levels(const MapPlan& plan, std::size_t channel) {
  constexpr std::int64_t batch = 256;
  constexpr std::size_t enough_values = 4096;
  constexpr std::int64_t most_starts = 65536;  // For a window in which few have a value.
  const Experiment experiment = with_times(plan).experiment;
  const double step_cost = cost_of(plan.system->kernels(), experiment) *
                           Schedule::step_of(experiment) / experiment.t_max;
  const Population population = population_of(plan.plane);
  std::vector<double> values;
  double work = 0;
  for (std::int64_t first = 0;
       first < most_starts && values.size() < enough_values && work < fitting_work;
       first += batch) {
    const PilotRun run = run_pilot(*plan.system, experiment, population, batch, first);
    std::ranges::copy(run.sorted(channel), std::back_inserter(values));
    work += step_cost * static_cast<double>(run.steps);
  }
  std::ranges::sort(values);

  std::vector<double> levels(values.empty() ? 0 : level_count);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    levels[i] = percentile(values, 0.5 + 99 * static_cast<double>(i) / (level_count - 1));
  }
  return levels;
}

std::string levels_text(std::span<const double> levels) {
  std::vector<std::string> texts;
  for (const double level : levels) {
    double gap = level == 0 ? 1 : std::abs(level);
    for (const double other : levels) {
      if (other != level) gap = std::min(gap, std::abs(other - level));
    }
    texts.push_back(Decimal(level).roundest(gap / 100).text());
  }
  return texts.empty() ? "none" : fmt::to_string(fmt::join(texts, ", "));
}

std::vector<double> parse_levels(std::string_view text) {
  std::vector<double> levels;
  if (normalized(text) == "none") return levels;
  try {
    for (const std::string_view item : items_of(text)) levels.push_back(parse_number(item));
  } catch (const BadValue& error) {
    throw InvalidSetting("color-levels", text,
                         fmt::format("must be numbers with commas between them: {}", error.what()));
  }
  if (!std::ranges::is_sorted(levels) || std::max(-levels.front(), levels.back()) > 1e100) {
    throw InvalidSetting("color-levels", text, "must be in ascending order, and within ±1e100");
  }
  return levels;
}

std::vector<double> resolve_levels(MapPlan& plan, std::size_t channel) {
  Recipe& recipe = plan.recipe;
  const bool is_known = !recipe.is_auto("color-levels") || recipe.resolved("color-levels");
  return parse_levels(
      recipe.resolve("color-levels", is_known ? "" : levels_text(measure_levels(plan, channel))));
}

std::vector<std::optional<Range>> rough_ranges(const MapPlan& plan) {
  constexpr double fewest_starts = 16;
  constexpr double most_starts = 256;
  Experiment experiment = plan.experiment;
  experiment.precision = std::max(experiment.precision, Precision::f64);
  const double affordable = fitting_work / 10 / cost_of(plan.system->kernels(), experiment);
  // Values that grow with time need the whole of it more than they need many starts.
  const double share_of_time = std::min(16 * affordable / fewest_starts, 1.0);
  experiment.t_max *= share_of_time;
  experiment.transient *= share_of_time;
  const PilotRun run =
      run_pilot(*plan.system, experiment, population_of(plan.plane),
                static_cast<std::int64_t>(std::clamp(affordable, fewest_starts, most_starts)));

  std::vector<std::optional<Range>> ranges(experiment.channels());
  for (std::size_t channel = 0; channel < ranges.size(); ++channel) {
    const std::vector<double> values = run.sorted(channel);
    const std::size_t outliers = values.size() / 100;
    if (!values.empty()) ranges[channel] = {values[outliers], values[values.size() - 1 - outliers]};
  }
  return ranges;
}

std::string round_range_text(Range range) {
  const double size = std::max(std::abs(range.lo), std::abs(range.hi));
  if (range.hi - range.lo <= 1e-12 * size || size < 1e-100) {
    const double margin = size < 1e-100 ? 1 : size / 10;
    range = {range.lo - margin, range.hi + margin};
  }
  // The exponent is read from text, since libraries' logarithms differ in their last bits.
  const std::string fifth = fmt::format("{:e}", (range.hi - range.lo) / 5);
  const double unit = parse_number(fmt::format("1{}", fifth.substr(fifth.find('e'))));
  return fmt::format("{:.15g}:{:.15g}", std::floor(range.lo / unit) * unit + 0.0,
                     std::ceil(range.hi / unit) * unit + 0.0);  // Adding 0 turns -0 into 0.
}

std::optional<std::string> unused_palette_note(const MapPlan& plan, const ColorMap& colors) {
  const ColorScale& scale = colors.scale();
  if (!plan.recipe.is_auto("color-range") || !scale.is_even() || scale.labels > 0 ||
      colors.shading().pair || colors.palette().decades > 0) {
    return std::nullopt;
  }
  constexpr std::size_t fewest_values = 32;
  const double count = std::min({512.0, static_cast<double>(plan.samples()) / 8,
                                 fitting_work / cost_of(plan.system->kernels(), plan.experiment)});
  if (count < fewest_values) return std::nullopt;
  const std::vector<double> values =
      run_pilot(*plan.system, plan.experiment, population_of(plan.plane), std::llround(count))
          .sorted();
  if (values.size() < fewest_values) return std::nullopt;
  const double used =
      scale.equalized(percentile(values, 99)) - scale.equalized(percentile(values, 1));
  if (used >= 0.5) return std::nullopt;
  return fmt::format(
      "about {:.0f}% of the palette is unused; --color-range fit spreads it over this map's values",
      5 * std::round(20 * (1 - used)));
}

}  // namespace chaosmap
