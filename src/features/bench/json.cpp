#include <nlohmann/json.hpp>

#include <cstddef>
#include "features/bench/report.h"

namespace chaosmap::bench {
namespace {

using Json = nlohmann::json;

Json json_of(const Sample& sample) {
  return {{"median", sample.median}, {"least", sample.least}, {"most", sample.most}};
}

Json json_of(const Row& row, const Report& report) {
  Json json = {{"processor", row.processor},
               {"program", row.program},
               {"workload", row.workload},
               {"precision", name_of(row.precision)},
               {"side", row.side},
               {"steps", row.steps},
               {"lanes_full", row.lanes_full},
               {"timings_meaningful", row.processor != "cuda" || !report.simulated()},
               {"kernel_seconds", json_of(row.kernel_seconds)},
               {"end_to_end_seconds", json_of(row.total_seconds)},
               {"steps_per_second", row.steps_per_second()},
               {"pixels_per_second", row.pixels_per_second()},
               {"speedup", row.speedup}};
  if (row.threads > 0) json["threads"] = row.threads;
  if (row.peak) json["fma_peak"] = *row.peak;
  if (row.share_of_peak) json["share_of_fma_peak"] = *row.share_of_peak;
  return json;
}

Json rows_of(const std::vector<Group>& groups, const Report& report, bool with_costs = false) {
  Json rows = Json::array();
  for (const Group& group : groups) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      const Row& row = group[i];
      rows.push_back(json_of(row, report));
      rows.back()["warnings"] = warnings_of(group, i);
      if (with_costs) rows.back()["cost_in_plain_steps"] = row.step_cost;
    }
  }
  return rows;
}

}  // namespace

std::string json_of(const Report& report) {
  Json json = {{"build", report.build}, {"repeats", report.repeats}};
  json["cpu"] = {{"name", report.cpu},
                 {"instruction_set", report.instruction_set},
                 {"threads", report.threads}};
  if (report.gpu) {
    json["gpu"] = {{"name", report.gpu->name},
                   {"multiprocessors", report.gpu->multiprocessors},
                   {"simulated", report.simulated()}};
  } else {
    json["no_gpu"] = report.no_gpu;
  }
  json["multiplies_per_step"] = {{"plain", report.plain_step_multiplies},
                                 {"flip", report.flip_step_multiplies}};
  json["ladders"] = rows_of(report.ladders, report);
  json["step_costs"] = rows_of(report.step_costs, report, /*with_costs=*/true);
  json["size_sweep"] = rows_of(report.size_sweep, report);
  json["thread_sweep"] = rows_of({report.thread_sweep}, report);
  if (const auto side = report.crossover(); side && !report.simulated())
    json["gpu_overtakes_at_side"] = *side;
  if (const auto& warps = report.warps)
    json["warps_full"] = {{"side", warps->side}, {"share", warps->share}};
  const PictureTiming& picture = report.picture;
  json["picture"] = {{"side", picture.side},
                     {"render_seconds", picture.render_seconds},
                     {"encode_seconds", json_of(picture.encode_seconds)},
                     {"one_thread_encode_seconds", json_of(picture.one_thread_encode_seconds)}};
  json["outputs"] = json["commands"] = Json::array();
  for (const OutputTiming& output : report.outputs) {
    json["outputs"].push_back({{"format", output.format},
                               {"side", output.side},
                               {"bytes", output.bytes},
                               {"seconds", json_of(output.seconds)},
                               {"one_thread_cpu_seconds", json_of(output.cpu_seconds)},
                               {"serial_share", output.serial_share},
                               {"warnings", output.warnings()}});
  }
  for (const CommandTiming& command : report.commands) {
    json["commands"].push_back({{"backend", command.backend},
                                {"side", command.side},
                                {"seconds", json_of(command.seconds)},
                                {"warnings", command.warnings()}});
  }
  json["warnings"] = report.warnings();

  const Comparison& bits = report.equal_bits;
  json["equal_bits"] = {{"equal", bits.differences.empty()},
                        {"comparisons", bits.pairs},
                        {"programs", bits.programs},
                        {"differences", bits.differences}};
  // A device's name comes from the system, and need not be valid UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace chaosmap::bench
