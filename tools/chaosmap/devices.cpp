#include <fmt/format.h>
#include <toml++/toml.h>

#include <iostream>
#include <vector>

#include "command.h"
#include "cpu/cpu_backend.h"
#include "cuda/cuda_backend.h"

namespace chaosmap::cli {
namespace {

std::vector<std::string> instruction_set_names() {
  std::vector<std::string> names;
  for (const InstructionSet& set : instruction_sets()) names.push_back(set.name);
  return names;
}

void print_text(const GpuSurvey& survey) {
  fmt::print("cpu     {}, {} threads, instruction sets: {}\n", cpu_name(), default_threads(),
             fmt::join(instruction_set_names(), ", "));
  for (const Gpu& gpu : survey.gpus) {
    fmt::print("cuda {}  {}, compute capability {}.{}, {} multiprocessors, {:.1f} GiB{}\n",
               gpu.index, gpu.name, gpu.major, gpu.minor, gpu.multiprocessors,
               static_cast<double>(gpu.memory_bytes) / (1 << 30),
               gpu.problem.empty() ? "" : "; not usable: " + gpu.problem);
  }
  if (survey.gpus.empty()) fmt::print("cuda    no GPU: {}\n", survey.problem);
}

void print_json(const GpuSurvey& survey) {
  toml::array sets;
  for (const std::string& name : instruction_set_names()) sets.push_back(name);
  toml::array gpus;
  for (const Gpu& gpu : survey.gpus) {
    gpus.push_back(toml::table{{"index", gpu.index},
                               {"name", gpu.name},
                               {"compute_capability", fmt::format("{}.{}", gpu.major, gpu.minor)},
                               {"multiprocessors", gpu.multiprocessors},
                               {"memory_bytes", static_cast<std::int64_t>(gpu.memory_bytes)},
                               {"usable", gpu.problem.empty()},
                               {"problem", gpu.problem}});
  }
  const toml::table cpu{
      {"name", cpu_name()}, {"threads", default_threads()}, {"instruction_sets", sets}};
  std::cout << toml::json_formatter(
                   toml::table{{"cpu", cpu}, {"gpus", gpus}, {"gpu_problem", survey.problem}})
            << '\n';
}

class DevicesCommand final : public Command {
 public:
  Help help() const override {
    return {"devices", "List the CPU's instruction sets and the GPUs, or why there is none",
            "Examples:\n"
            "  chaosmap devices\n"
            "  chaosmap devices --json"};
  }

  void declare(Flags& flags) override { flags.add_switch("--json", json_, "Print JSON"); }

  void run() override { (json_ ? print_json : print_text)(survey_gpus()); }

 private:
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> devices_command() { return std::make_unique<DevicesCommand>(); }

}  // namespace chaosmap::cli
