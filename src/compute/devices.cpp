#include "compute/devices.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "base/threads.h"
#include "compute/processor.h"

namespace chaosmap {
namespace {

std::vector<std::string> instruction_set_names() {
  std::vector<std::string> names;
  for (const InstructionSet& set : instruction_sets()) names.push_back(set.name);
  return names;
}

}  // namespace

std::string devices_text(const GpuSurvey& survey) {
  std::string text = fmt::format("cpu     {}, {} threads, instruction sets: {}\n", cpu_name(),
                                 default_threads(), fmt::join(instruction_set_names(), ", "));
  for (const Gpu& gpu : survey.gpus) {
    text += fmt::format("cuda {}  {}, compute capability {}.{}, {} multiprocessors, {:.1f} GiB{}\n",
                        gpu.index, gpu.name, gpu.major, gpu.minor, gpu.multiprocessors,
                        static_cast<double>(gpu.memory_bytes) / (1 << 30),
                        gpu.problem.empty() ? "" : "; not usable: " + gpu.problem);
  }
  if (survey.gpus.empty()) text += fmt::format("cuda    no GPU: {}\n", survey.problem);
  return text;
}

std::string devices_json(const GpuSurvey& survey) {
  using Json = nlohmann::json;
  Json json = {{"gpus", Json::array()}, {"gpu_problem", survey.problem}};
  json["cpu"] = {{"name", cpu_name()},
                 {"threads", default_threads()},
                 {"instruction_sets", instruction_set_names()}};
  for (const Gpu& gpu : survey.gpus) {
    json["gpus"].push_back({{"index", gpu.index},
                            {"name", gpu.name},
                            {"compute_capability", fmt::format("{}.{}", gpu.major, gpu.minor)},
                            {"multiprocessors", gpu.multiprocessors},
                            {"memory_bytes", gpu.memory_bytes},
                            {"usable", gpu.problem.empty()},
                            {"problem", gpu.problem}});
  }
  // A device's name comes from the system, and need not be valid UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace chaosmap
