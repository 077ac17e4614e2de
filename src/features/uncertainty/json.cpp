// A number that could not be had is left out: JSON has no NaN.

#include <toml++/toml.h>

#include <sstream>

#include "features/uncertainty/report.h"
#include "plan/precision.h"

namespace chaosmap::uncertainty {
namespace {

toml::table json_of(const Row& row, Use use) {
  toml::table json{{"epsilon", row.epsilon},
                   {"pairs", row.pairs},
                   {"changed", row.changed},
                   {"use", name_of(use)}};
  if (row.pairs > 0) {
    json.insert("share", row.share());
    json.insert("standard_error", row.standard_error());
  }
  return json;
}

toml::table json_of(const PowerLaw& law) {
  return toml::table{{"exponent", law.exponent},
                     {"dimension", law.dimension()},
                     {"standard_error", law.error},
                     {"chi_squared", law.chi_squared},
                     {"degrees_of_freedom", law.degrees_of_freedom},
                     {"straight", law.is_straight()}};
}

toml::table json_of(const std::string& name, const PlaneAxis& axis) {
  return toml::table{
      {"quantity", name}, {"scale", axis.logarithmic ? "log" : "linear"}, {"width", axis.width.hi}};
}

}  // namespace

std::string json_of(const Report& report) {
  const auto& [plan, sampling, census, fit, warnings] = report;
  toml::table json{{"count", sampling.count},
                   {"seed", static_cast<std::int64_t>(sampling.seed)},
                   {"t_max", plan.experiment.t_max},
                   {"dt", plan.experiment.dt},
                   {"integrator", name_of(plan.experiment.integrator)},
                   {"precision", name_of(plan.experiment.precision)},
                   {"x", json_of(plan.recipe.text("x"), plan.plane.x)},
                   {"y", json_of(plan.recipe.text("y"), plan.plane.y)},
                   {"chance", census.chance}};
  toml::array rows;
  for (std::size_t i = 0; i < census.rows.size(); ++i) {
    rows.push_back(json_of(census.rows[i], fit.uses[i]));
  }
  json.insert("rows", std::move(rows));
  if (fit.law) {
    json.insert("fit", json_of(*fit.law));
  } else {
    json.insert("no_fit", fit.why_none);
  }
  toml::array all_warnings;
  all_warnings.insert(all_warnings.end(), plan.warnings.begin(), plan.warnings.end());
  all_warnings.insert(all_warnings.end(), warnings.begin(), warnings.end());
  json.insert("warnings", std::move(all_warnings));

  std::ostringstream text;
  text << toml::json_formatter(json) << '\n';
  return text.str();
}

}  // namespace chaosmap::uncertainty
