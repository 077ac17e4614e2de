#include "engine/processor.h"

#include <fmt/format.h>

#include <fstream>
#include <stdexcept>

#include "cpu/cpu_backend.h"
#include "cuda/cuda_backend.h"
#include "recipe/settings.h"
#include "recipe/text.h"
#include "recipe/values.h"

namespace chaosmap {
namespace {

// Declared as settings to be read, and refused, in the same words as a recipe's.

std::string backend_of(const ProcessorOptions& options) {
  return canonical_value({.name = "backend",
                          .kind = Setting::Kind::choice,
                          .choices = {{"cpu"}, {"cuda", {"gpu"}}},
                          .allows_auto = true},
                         options.backend);
}

int threads_of(const ProcessorOptions& options) {
  const std::string threads = canonical_value({.name = "threads",
                                               .kind = Setting::Kind::integer,
                                               .default_text = "auto",
                                               .limits = {.least = 1, .most = max_threads},
                                               .allows_auto = true},
                                              options.threads);
  return threads == "auto" ? default_threads() : static_cast<int>(parse_integer(threads));
}

const InstructionSet& instruction_set_of(const ProcessorOptions& options) {
  Setting isa{.name = "isa", .kind = Setting::Kind::choice, .allows_auto = true};
  for (const InstructionSet& set : instruction_sets()) isa.choices.push_back({set.name});
  const std::string name = canonical_value(isa, options.isa);
  for (const InstructionSet& set : instruction_sets()) {
    if (set.name == name) return set;
  }
  return instruction_sets().front();
}

}  // namespace

Processor choose_processor(const ProcessorOptions& options) {
  const std::string backend = backend_of(options);
  Processor processor{.instruction_set = instruction_set_of(options),
                      .threads = threads_of(options)};

  if (backend != "cpu") {
    const GpuSurvey survey = survey_gpus(Survey::until_usable);
    if (const Gpu* gpu = survey.first_usable()) {
      processor.backend = make_cuda_backend(*gpu);
      processor.gpu = *gpu;
      return processor;
    }
    if (backend == "cuda") {
      throw std::runtime_error(
          fmt::format("backend cuda has no usable GPU: {}; use --backend cpu", survey.problem));
    }
    processor.why_not_cuda = survey.problem;
  }
  processor.backend = std::make_unique<CpuBackend>(processor.instruction_set, processor.threads);
  return processor;
}

std::string cpu_name() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return "unnamed processor";
}

}  // namespace chaosmap
