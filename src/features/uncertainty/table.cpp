#include <fmt/format.h>

#include "features/uncertainty/plan.h"
#include "features/uncertainty/report.h"
#include "plan/precision.h"

namespace chaosmap::uncertainty {
namespace {

constexpr std::string_view columns = "{:>9}  {:>10}  {:>10}  {:>9}  {:>9}{}\n";

std::string line_of(const Row& row, Use use) {
  const bool empty = row.pairs == 0;
  return fmt::format(columns, fmt::format("{:.2e}", row.epsilon), row.pairs, row.changed,
                     empty ? "-" : fmt::format("{:.3e}", row.share()),
                     empty ? "-" : fmt::format("{:.1e}", row.standard_error()),
                     use == Use::usable ? "" : fmt::format("  {}", name_of(use)));
}

/// What the whole of an axis comes to, in its own unit.
std::string extent_of(const Recipe& recipe, std::string_view side, const PlaneAxis& axis) {
  const std::string name = recipe.text(side);
  if (axis.logarithmic) return fmt::format("{:.3g} in ln {}", axis.width.hi, name);
  const std::string_view unit = recipe.on_axis(side).unit;
  return fmt::format("{:.3g}{}{} in {}", axis.width.hi, unit.empty() ? "" : " ", unit, name);
}

std::string meaning_of_labels(const Plan& plan) {
  if (plan.experiment.map != MapKind::basin) {
    return fmt::format("which {} comes first", traits_of(plan.experiment.map).name);
  }
  return fmt::format("which attractor it settles on, of {}", label_names(plan).size());
}

}  // namespace

std::string estimate_text(double value, double error) {
  int places = 1;
  double digits = 10 * error;
  while (digits < 3 && places < 9) {
    digits *= 10;
    ++places;
  }
  return fmt::format("{0:.{2}f} ± {1:.{2}f}", value, error, places);
}

std::string table_of(const Report& report) {
  const auto& [plan, sampling, census, fit, warnings, forbidden] = report;
  std::string text = fmt::format(columns, "epsilon", "pairs", "changed", "share", "error", "");
  for (std::size_t i = 0; i < census.rows.size(); ++i) text += line_of(census.rows[i], fit.uses[i]);

  text += fmt::format("\nmap          {}: {}\n", labels_name(plan), meaning_of_labels(plan));
  if (forbidden > 0) {
    text += fmt::format("forbidden    {} of {} starts, whose pairs are left out\n", forbidden,
                        sampling.places());
  }
  text += fmt::format(
      "epsilon      is a share of the window: 1 is {}, or {}\n"
      "integration  {}, to {:g} s\n",
      extent_of(plan.recipe, "x", plan.plane.x), extent_of(plan.recipe, "y", plan.plane.y),
      method_of(plan.experiment), plan.experiment.t_max);
  if (!fit.law) return text + fmt::format("exponent     none: {}\n", fit.why_none);

  const PowerLaw& law = *fit.law;
  return text + fmt::format(
                    "fit          chi² = {:.1f} where about {} is expected\n"
                    "exponent     {} (1 for a smooth boundary, 0 for noise)\n"
                    "dimension    {}\n",
                    law.chi_squared, law.degrees_of_freedom, estimate_text(law.exponent, law.error),
                    estimate_text(law.dimension(), law.error));
}

}  // namespace chaosmap::uncertainty
