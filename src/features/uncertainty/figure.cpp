#include <fmt/format.h>

#include <cmath>

#include "features/uncertainty/plan.h"
#include "features/uncertainty/report.h"
#include "graphics/chart/theme.h"

#include "output/style.h"

namespace chaosmap::uncertainty {
namespace {

using chart::Series;
using ScaleKind = chart::Scale::Kind;
using Style = Series::Style;

constexpr Rgb faint = rgb(0x9aa0ac);

/// A dot for each row that has changes, and a stroke of one standard error either way.
void add_rows(chart::Panel& panel, const Report& report, bool usable) {
  const Rgb color = usable ? chart::nth_color(0) : faint;
  Series dots{usable ? "measured" : "left out of the fit", {}, Style::dots, color};
  Series errors{.color = color};
  for (std::size_t i = 0; i < report.census.rows.size(); ++i) {
    const Row& row = report.census.rows[i];
    if (row.changed == 0 || (report.fit.uses[i] == Use::usable) != usable) continue;
    // On a logarithmic scale the error is a factor, which cannot reach zero.
    const double factor = 1 + row.standard_error() / row.share();
    dots.points.push_back({row.epsilon, row.share()});
    errors.points.push_back({row.epsilon, row.share() / factor});
    errors.points.push_back({row.epsilon, row.share() * factor});
    errors.points.push_back({NAN, NAN});
  }
  if (!dots.points.empty()) panel.series.insert(panel.series.end(), {errors, dots});
}

Series line_of(const PowerLaw& law, const Report& report) {
  Series line{.label = "slope " + estimate_text(law.exponent, law.error),
              .color = chart::nth_color(1)};
  for (std::size_t i = 0; i < report.census.rows.size(); ++i) {
    const double epsilon = report.census.rows[i].epsilon;
    if (report.fit.uses[i] == Use::usable) line.points.push_back({epsilon, law.share_at(epsilon)});
  }
  return line;
}

std::string verdict_of(const std::optional<PowerLaw>& law) {
  if (!law) return "no exponent could be fitted";
  return fmt::format("the boundary's dimension at these scales is {}{}",
                     estimate_text(law->dimension(), law->error),
                     law->is_straight() ? "" : " on average; the slope varies");
}

}  // namespace

chart::Figure figure_of(const Report& report) {
  const auto& [plan, sampling, census, fit, warnings, forbidden] = report;
  const bool of_basins = plan.experiment.map == MapKind::basin;
  chart::Panel panel{
      .title = fmt::format("To {:g} s, {}", plan.experiment.t_max, verdict_of(fit.law)),
      .x = {fmt::format("displacement ε (share of the window in {} and {})", plan.recipe.text("x"),
                        plan.recipe.text("y")),
            ScaleKind::logarithmic},
      .y = {fmt::format("share whose {} changes", labels_name(plan)), ScaleKind::logarithmic},
      .if_empty = fit.why_none};
  if (census.chance > 0) {
    panel.series.push_back(
        {"unrelated starts",
         {{sampling.epsilons.back(), census.chance}, {sampling.epsilons.front(), census.chance}},
         Style::dashed,
         faint});
  }
  if (fit.law) panel.series.push_back(line_of(*fit.law, report));
  for (const bool usable : {true, false}) add_rows(panel, report, usable);
  return {.title = of_basins ? "Uncertainty of the basin"
                             : fmt::format("Uncertainty of the first {}",
                                           traits_of(plan.experiment.map).name),
          .subtitle = caption_of(plan),
          .rows = {{panel}}};
}

}  // namespace chaosmap::uncertainty
