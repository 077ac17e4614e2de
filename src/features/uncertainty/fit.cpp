#include "features/uncertainty/fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "numbers/elementary-inl.h"

namespace chaosmap::uncertainty {
namespace {

/// A share above this fraction of `chance` is levelling off, and says little about the boundary.
constexpr double saturation = 0.8;

double square(double x) { return x * x; }

struct LogPoint {
  explicit LogPoint(const Row& row)
      : x(physics::logarithm(row.epsilon)),
        y(physics::logarithm(row.share())),
        weight(square(row.share() / row.standard_error())) {}

  double x, y;
  double weight;  ///< One over the variance of y.
};

/// Weighted least squares, through two points or more.
PowerLaw line_through(std::span<const LogPoint> points) {
  const auto sum = [&](const auto& term) {
    double total = 0;
    for (const LogPoint& p : points) total += p.weight * term(p);
    return total;
  };
  const double weight = sum([](const LogPoint&) { return 1.0; });
  const double x = sum([](const LogPoint& p) { return p.x; }) / weight;
  const double y = sum([](const LogPoint& p) { return p.y; }) / weight;
  const double spread = sum([&](const LogPoint& p) { return square(p.x - x); });
  const double slope = sum([&](const LogPoint& p) { return (p.x - x) * (p.y - y); }) / spread;

  const double misfit = sum([&](const LogPoint& p) { return square(p.y - y - slope * (p.x - x)); });
  const int freedom = static_cast<int>(points.size()) - 2;
  const double widening = freedom > 0 ? std::max(misfit / freedom, 1.0) : 1;  // Birge's ratio².
  return {.exponent = slope,
          .error = std::sqrt(widening / spread),
          .centroid = {x, y},
          .chi_squared = misfit,
          .degrees_of_freedom = freedom};
}

Use use_of(const Row& row, double chance) {
  if (row.changed < least_changes) return Use::too_few;
  return row.share() > saturation * chance ? Use::saturated : Use::usable;
}

std::string why_no_law(const Census& census, bool some_saturated) {
  if (std::ranges::all_of(census.rows, [](const Row& row) { return row.pairs == 0; })) {
    return "no pair has both its outcomes";
  }
  if (census.chance == 0) return "every start had the same outcome, so no boundary was found";
  return fmt::format("it takes {} unsaturated rows with {} changes or more; {}", least_rows,
                     least_changes,
                     some_saturated ? "lower --epsilon-range, or raise --count"
                                    : "raise --count or --epsilon-range");
}

std::string bend_of(std::span<const LogPoint> points) {
  const std::size_t half = points.size() / 2 + 1;
  return fmt::format(
      "the rows follow no one power law: the slope is {:.2f} over the larger epsilons and {:.2f} "
      "over the smaller, so the exponent is only a mean over this range",
      line_through(points.first(half)).exponent, line_through(points.last(half)).exponent);
}

}  // namespace

std::string_view name_of(Use use) {
  switch (use) {
    case Use::too_few: return "too few";
    case Use::saturated: return "saturated";
    case Use::usable: break;
  }
  return "usable";
}

double PowerLaw::share_at(double epsilon) const {
  const double log_share = centroid.y + exponent * (physics::logarithm(epsilon) - centroid.x);
  return physics::exponential(physics::F64x2(log_share)).hi;
}

bool PowerLaw::is_straight() const {
  // The cube root of chi² over its degrees of freedom is nearly normal (Wilson and Hilferty, 1931).
  const double variance = 2.0 / (9 * degrees_of_freedom);
  const double root = 1 - variance + 3.09 * std::sqrt(variance);
  return chi_squared <= degrees_of_freedom * root * root * root;
}

Fit fit_of(const Census& census) {
  Fit fit;
  for (const Row& row : census.rows) fit.uses.push_back(use_of(row, census.chance));
  const auto rows = [&](Use use) { return std::ranges::count(fit.uses, use); };

  // If nearly all rows are saturated, the window is noise. Fitting them gives an exponent near 0.
  const bool noise = rows(Use::usable) < least_rows && rows(Use::saturated) >= least_rows;
  if (noise) {
    std::ranges::replace(fit.uses, Use::saturated, Use::usable);
    fit.warnings.push_back(fmt::format(
        "neighbours differ about as often as unrelated starts ({:.3g}), so at these scales the "
        "window is noise; a lower --epsilon-range may reach its structure",
        census.chance));
  }

  std::vector<LogPoint> points;
  for (std::size_t i = 0; i < census.rows.size(); ++i) {
    if (fit.uses[i] == Use::usable) points.emplace_back(census.rows[i]);
  }
  if (std::ssize(points) < least_rows) {
    fit.why_none = why_no_law(census, rows(Use::saturated) > 0);
    return fit;
  }
  fit.law = line_through(points);
  if (!fit.law->is_straight()) fit.warnings.push_back(bend_of(points));
  return fit;
}

}  // namespace chaosmap::uncertainty
