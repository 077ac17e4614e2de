// A number that could not be had is left out: JSON has no NaN.

#include <nlohmann/json.hpp>

#include "features/uncertainty/plan.h"
#include "features/uncertainty/report.h"

namespace chaosmap::uncertainty {
namespace {

using Json = nlohmann::json;

Json json_of(const Row& row, Use use) {
  Json json = {{"epsilon", row.epsilon},
               {"pairs", row.pairs},
               {"changed", row.changed},
               {"use", name_of(use)}};
  if (row.pairs > 0) {
    json["share"] = row.share();
    json["standard_error"] = row.standard_error();
  }
  return json;
}

Json json_of(const PowerLaw& law) {
  return {{"exponent", law.exponent},
          {"dimension", law.dimension()},
          {"standard_error", law.error},
          {"chi_squared", law.chi_squared},
          {"degrees_of_freedom", law.degrees_of_freedom},
          {"straight", law.is_straight()}};
}

Json json_of(const std::string& name, const PlaneAxis& axis) {
  return {
      {"quantity", name}, {"scale", axis.logarithmic ? "log" : "linear"}, {"width", axis.width.hi}};
}

}  // namespace

std::string json_of(const Report& report) {
  const auto& [plan, sampling, census, fit, warnings, forbidden] = report;
  Json json = {{"map", labels_name(plan)},
               {"forbidden", forbidden},
               {"count", sampling.count},
               {"seed", sampling.seed},
               {"t_max", plan.experiment.t_max},
               {"dt", plan.experiment.dt},
               {"integrator", name_of(plan.experiment.integrator)},
               {"precision", name_of(plan.experiment.precision)},
               {"x", json_of(plan.recipe.text("x"), plan.plane.x)},
               {"y", json_of(plan.recipe.text("y"), plan.plane.y)},
               {"chance", census.chance},
               {"rows", Json::array()},
               {"warnings", plan.warnings}};
  for (std::size_t i = 0; i < census.rows.size(); ++i) {
    json["rows"].push_back(json_of(census.rows[i], fit.uses[i]));
  }
  for (const std::string& warning : warnings) json["warnings"].push_back(warning);
  if (plan.experiment.map == MapKind::basin) json["attractors"] = label_names(plan);
  if (fit.law) {
    json["fit"] = json_of(*fit.law);
  } else {
    json["no_fit"] = fit.why_none;
  }
  return json.dump(2) + '\n';
}

}  // namespace chaosmap::uncertainty
