// What a map does not have is left out.

#include <cstddef>
#include <nlohmann/json.hpp>

#include "features/stats/statistics.h"

namespace chaosmap::stats {
namespace {

using Json = nlohmann::json;

Json json_of(const Histogram& histogram) {
  Json json = {{"edges", Json::array()}, {"counts", histogram.counts()}};
  if (histogram.total() == 0) return json;
  for (std::size_t i = 0; i <= histogram.counts().size(); ++i) {
    json["edges"].push_back(histogram.edge(i));
  }
  json["least"] = histogram.least();
  json["mean"] = histogram.mean();
  json["greatest"] = histogram.greatest();
  return json;
}

}  // namespace

std::string json_of(const Statistics& statistics) {
  const MapPlan& plan = statistics.plan;
  Json json = {{"map", plan.recipe.text("map")},
               {"t_max", plan.experiment.t_max},
               {"samples", plan.samples()},
               {"warnings", statistics.warnings}};
  for (const Part& status : statistics.statuses) {
    json["shares"][status.key] = statistics.share(status.samples);
  }
  for (const Part& label : statistics.labels) {
    json["shares"][label.key] = statistics.share(label.samples);
    json["labels"][label.key] = label.name;
  }
  if (const std::optional<BoxEntropy>& entropy = statistics.entropy) {
    json["box"] = entropy->side();
    json["boxes"] = entropy->boxes();
    json["boundary_boxes"] = entropy->boundary_boxes();
    json["basin_entropy"] = entropy->basin_entropy();
    json["boundary_entropy"] = entropy->boundary_entropy();
  }
  for (const auto& [time, share] : statistics.survival) {
    json["survival"]["t"].push_back(time);
    json["survival"]["share"].push_back(share);
  }
  for (const auto& [name, histogram] : statistics.histograms) {
    json["histograms"].push_back(json_of(histogram));
    json["histograms"].back()["name"] = name;
  }
  return json.dump(2) + '\n';
}

}  // namespace chaosmap::stats
