// The library writes null for a number that is not finite.

#include <nlohmann/json.hpp>
#include <type_traits>

#include "features/trace/report.h"
#include "output/table_file.h"

namespace chaosmap {
namespace {

using Json = nlohmann::json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json fields_of(const Outcome& outcome) {
  return {{"value", outcome.value}, {"status", status_word(outcome.status)}};
}

Json fields_of(const std::vector<double>& spectrum) { return {{"value", spectrum}}; }

template <class Value>
Json finding_of(const std::type_identity_t<Value>& own,
                const std::optional<Confirmed<Value>>& confirmed) {
  Json json = fields_of(confirmed ? confirmed->value : own);
  json["confirmed"] = confirmed.has_value();
  json["error"] = confirmed ? Json(confirmed->error) : Json();
  json["own_value"] = fields_of(own)["value"];
  return json;
}

}  // namespace

std::string json_of(const TracePlan& plan, const TraceReport& report) {
  const Experiment& experiment = plan.experiment;

  const TraceCheck check = report.check.value_or(TraceCheck{});
  std::vector<std::string> warnings = plan.warnings;
  warnings.insert(warnings.end(), report.warnings.begin(), report.warnings.end());

  Json json;
  for (const auto& start : plan.readout->start)
    json["start"][std::string(start.name)] = start.value;
  json["t_max"] = experiment.t_max;
  if (experiment.transient > 0) json["transient"] = experiment.transient;
  json["dt"] = experiment.dt;
  json["integrator"] = name_of(experiment.integrator);
  json["precision"] = name_of(experiment.precision);
  json["tolerance"] = plan.recipe.number("tolerance");
  json["confirmed_until"] = report.check ? Json(check.until) : Json();
  const bool has_flips = report.flip.status != Status::not_computed;
  json["flip"] = has_flips ? finding_of(report.flip, check.flip) : Json();
  if (report.event.status != Status::not_computed) {
    json["event"] = finding_of(report.event, check.event);
    json["event"]["own_name"] = report.event_name.empty() ? Json() : Json(report.event_name);
  }
  json["divergence"] = finding_of(report.divergence, check.divergence);
  json["spectrum"] = finding_of(report.spectrum, check.spectrum);
  json["limit_exponent"] = or_null(plan.readout->limit_exponent);
  json["energy_error"] =
      plan.system->traits().conserves_energy() ? Json(report.errors.energy) : Json();
  json["failure"] = or_null(report.failure);
  json["warnings"] = warnings;
  Json& pixel = json["pixel"];
  if (plan.pixel && report.pixel) {
    pixel = fields_of(*report.pixel);
    if (experiment.map == MapKind::state) pixel["value"] = report.pixel->channels;
    if (const std::string label = label_of(plan, *report.pixel); !label.empty())
      pixel["label"] = label;
    pixel["confirmed"] = check.confirms_pixel;
    pixel["map"] = plan.recipe.text("map");
    pixel["row"] = plan.pixel->row;
    pixel["column"] = plan.pixel->column;
  }
  return json.dump(2) + "\n";
}

}  // namespace chaosmap
