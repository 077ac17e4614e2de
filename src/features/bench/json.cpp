// toml++ is at hand, and writes JSON too.

#include <toml++/toml.h>

#include <sstream>

#include "features/bench/report.h"
#include "plan/precision.h"

namespace chaosmap::bench {
namespace {

toml::table json_of(const Sample& sample) {
  return toml::table{{"median", sample.median}, {"least", sample.least}, {"most", sample.most}};
}

toml::table json_of(const Row& row, const Report& report) {
  toml::table json;
  json.insert("processor", row.processor);
  json.insert("program", row.program);
  if (row.threads > 0) json.insert("threads", row.threads);
  json.insert("workload", row.workload);
  json.insert("precision", name_of(row.precision));
  json.insert("side", row.side);
  json.insert("steps", row.steps);
  json.insert("lanes_full", row.lanes_full);
  json.insert("timings_meaningful", row.processor != "cuda" || !report.simulated());
  json.insert("kernel_seconds", json_of(row.kernel_seconds));
  json.insert("end_to_end_seconds", json_of(row.total_seconds));
  json.insert("steps_per_second", row.steps_per_second());
  json.insert("pixels_per_second", row.pixels_per_second());
  json.insert("speedup", row.speedup);
  if (row.peak) json.insert("fma_peak", *row.peak);
  if (row.share_of_peak) json.insert("share_of_fma_peak", *row.share_of_peak);
  return json;
}

toml::array rows_of(const std::vector<Group>& groups, const Report& report,
                    bool with_costs = false) {
  toml::array rows;
  for (const Group& group : groups) {
    for (const Row& row : group) {
      toml::table json = json_of(row, report);
      if (with_costs) json.insert("cost_in_plain_steps", row.step_cost);
      rows.push_back(std::move(json));
    }
  }
  return rows;
}

toml::array json_of(const std::vector<std::string>& texts) {
  toml::array json;
  for (const std::string& text : texts) json.push_back(text);
  return json;
}

}  // namespace

std::string json_of(const Report& report) {
  toml::table json;
  json.insert("build", report.build);
  json.insert("cpu", toml::table{{"name", report.cpu},
                                 {"instruction_set", report.instruction_set},
                                 {"threads", report.threads}});
  if (report.gpu) {
    json.insert("gpu", toml::table{{"name", report.gpu->name},
                                   {"multiprocessors", report.gpu->multiprocessors},
                                   {"simulated", report.simulated()}});
  } else {
    json.insert("no_gpu", report.no_gpu);
  }
  json.insert("repeats", report.repeats);
  json.insert("multiplies_per_step", toml::table{{"plain", report.plain_step_multiplies},
                                                 {"flip", report.flip_step_multiplies}});
  json.insert("ladders", rows_of(report.ladders, report));
  json.insert("step_costs", rows_of(report.step_costs, report, true));
  json.insert("size_sweep", rows_of(report.size_sweep, report));
  if (const auto side = report.crossover(); side && !report.simulated())
    json.insert("gpu_overtakes_at_side", *side);
  json.insert("thread_sweep", rows_of({report.thread_sweep}, report));
  if (report.warps) {
    json.insert("warps_full",
                toml::table{{"side", report.warps->side}, {"share", report.warps->share}});
  }
  json.insert("picture", toml::table{{"side", report.picture.side},
                                     {"render_seconds", report.picture.render_seconds},
                                     {"encode_seconds", json_of(report.picture.encode_seconds)},
                                     {"one_thread_encode_seconds",
                                      json_of(report.picture.one_thread_encode_seconds)}});
  const Comparison& bits = report.equal_bits;
  json.insert("equal_bits", toml::table{{"equal", bits.differences.empty()},
                                        {"comparisons", bits.pairs},
                                        {"programs", json_of(bits.programs)},
                                        {"differences", json_of(bits.differences)}});

  std::ostringstream text;
  text << toml::json_formatter(json) << '\n';
  return text.str();
}

}  // namespace chaosmap::bench
