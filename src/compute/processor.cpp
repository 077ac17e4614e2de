#include "compute/processor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <fstream>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <vector>

#include "base/errors.h"
#include "base/threads.h"
#include "compute/encoding.h"
#include "cpu/cpu_backend.h"
#include "cuda/cuda_backend.h"
#include "recipe/settings.h"
#include "recipe/text.h"
#include "recipe/values.h"

namespace chaosmap {
namespace {

// These are declared as settings, so that they are parsed and refused just as a recipe's are.

std::string backend_of(const ProcessorOptions& options) {
  return canonical_value({.name = "backend",
                          .kind = Setting::Kind::choice,
                          .choices = {{"cpu"}, {"cuda", {"gpu"}}},
                          .allows_auto = true},
                         options.backend);
}

int threads_of(const ProcessorOptions& options, LocalRank local_rank) {
  const std::string threads = canonical_value({.name = "threads",
                                               .kind = Setting::Kind::integer,
                                               .default_text = "auto",
                                               .limits = {.least = 1, .most = max_threads},
                                               .allows_auto = true},
                                              options.threads);
  if (threads != "auto") return static_cast<int>(parse_integer(threads));
  if (local_rank.count == 1) return default_threads();
  // A launcher may have left every process free to use all the cores, and all of one quota.
  const int cores =
      std::min(static_cast<int>(std::thread::hardware_concurrency()), quota_threads());
  return std::clamp(cores / local_rank.count, 1, default_threads());
}

const InstructionSet& instruction_set_of(const ProcessorOptions& options) {
  Setting isa{.name = "isa", .kind = Setting::Kind::choice, .allows_auto = true};
  for (const InstructionSet& set : instruction_sets()) isa.choices.push_back({set.name});
  const std::string typed = normalized(options.isa);
  if (std::ranges::count(built_instruction_sets(), typed) >
      std::ranges::count(isa.choices, typed, &Choice::name)) {
    throw InvalidSetting("isa", options.isa,
                         "this CPU lacks it; `chaosmap devices` lists what it has");
  }
  const std::string name = canonical_value(isa, options.isa);
  for (const InstructionSet& set : instruction_sets()) {
    if (set.name == name) return set;
  }
  return instruction_sets().front();
}

/// The GPUs that `devices` names. None for auto or all, which depend on what there is.
std::vector<int> listed_devices(const std::string& devices) {
  std::vector<int> list;
  if (normalized(devices) == "auto" || normalized(devices) == "all") return list;
  std::istringstream parts(devices + ",");
  for (std::string part; std::getline(parts, part, ',');) {
    const std::string_view digits = trim(part);
    if (digits.empty() || digits.size() > 4 || !std::ranges::all_of(digits, is_digit)) {
      throw InvalidSetting(
          "devices", devices,
          "must be auto, all, or the numbers that `chaosmap devices` lists, as in 0,2");
    }
    const int index = std::stoi(part);
    if (std::ranges::count(list, index) > 0) {
      throw InvalidSetting("devices", devices, fmt::format("names GPU {} twice", index));
    }
    list.push_back(index);
  }
  return list;
}

/// Each rank on a machine takes its own part of the list. If there are too few, ranks share them.
std::vector<int> share_of(const std::vector<int>& list, LocalRank local_rank) {
  std::vector<int> share;
  for (std::size_t i = local_rank.index % list.size(); i < list.size(); i += local_rank.count) {
    share.push_back(list[i]);
  }
  return share;
}

/// None if the machine has none that this build can use.
std::vector<Gpu> choose_gpus(const std::string& devices, LocalRank local_rank) {
  std::vector<int> list = listed_devices(devices);
  const bool named = !list.empty();
  const int present = count_gpus();
  if (present == 0) return {};
  if (named && std::ranges::max(list) >= present) {
    throw InvalidSetting("devices", devices,
                         fmt::format("this machine's GPUs are numbered from 0 to {}", present - 1));
  }
  if (!named) {
    list.resize(present);
    std::iota(list.begin(), list.end(), 0);
  }

  std::vector<Gpu> gpus;
  for (const int index : share_of(list, local_rank)) {
    const Gpu gpu = inspect_gpu(index);
    if (gpu.problem.empty()) {
      gpus.push_back(gpu);
      if (normalized(devices) == "auto") break;
    } else if (named) {
      throw std::runtime_error(fmt::format("GPU {} cannot be used: {}", index, gpu.problem));
    }
  }
  return gpus;
}

void take_gpus(Processor& processor, const std::vector<Gpu>& gpus, bool numbered) {
  std::vector<std::string> names;
  names.reserve(gpus.size());
  for (const Gpu& gpu : gpus) {
    processor.speed = processor.speed + speed_of(gpu);
    names.push_back(numbered ? fmt::format("{}: {}", gpu.index, gpu.name) : gpu.name);
  }
  processor.label = fmt::format("cuda ({})", fmt::join(names, ", "));
  processor.gpu = gpus.front();
  processor.backend = make_cuda_backend(gpus.front());
  for (std::size_t stream = 1; stream < streams_per_gpu * gpus.size(); ++stream) {
    processor.others.push_back(make_cuda_backend(gpus[stream % gpus.size()]));
  }
}

}  // namespace

std::vector<Backend*> Processor::backends() const {
  std::vector<Backend*> all{backend.get()};
  for (const auto& other : others) all.push_back(other.get());
  return all;
}

Processor choose_processor(const ProcessorOptions& options, LocalRank local_rank) {
  const std::string backend = backend_of(options);
  Processor processor{.instruction_set = instruction_set_of(options),
                      .threads = threads_of(options, local_rank)};
  const bool names_gpus =
      !listed_devices(options.devices).empty() || normalized(options.devices) == "all";
  if (names_gpus && backend == "cpu") {
    throw InvalidSetting("devices", options.devices,
                         "names GPUs, but the backend is cpu; keep one");
  }

  if (backend != "cpu") {
    if (const std::vector<Gpu> gpus = choose_gpus(options.devices, local_rank); !gpus.empty()) {
      take_gpus(processor, gpus, names_gpus || local_rank.count > 1);
      return processor;
    }
    std::string problem = survey_gpus(Survey::until_usable).problem;
    if (problem.empty()) problem = "the GPU that is this rank's is not usable";
    if (backend == "cuda" || names_gpus) {
      throw std::runtime_error(
          fmt::format("{} has no usable GPU: {}; {}", names_gpus ? "--devices" : "backend cuda",
                      problem, names_gpus ? "leave it out to use the CPU" : "use --backend cpu"));
    }
    processor.why_not_cuda = problem;
  }
  processor.backend = std::make_unique<CpuBackend>(processor.instruction_set, processor.threads);
  processor.speed = speed_of(processor.instruction_set, processor.threads);
  return processor;
}

bool leaves_the_choice(const ProcessorOptions& options) {
  return backend_of(options) == "auto" && normalized(options.devices) == "auto";
}

ProcessorOptions preferring_cpu(ProcessorOptions options) {
  if (leaves_the_choice(options)) options.backend = "cpu";
  return options;
}

std::string cpu_name() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return "unnamed processor";
}

void run_on_all(Backends backends, Progress& progress, const std::function<bool(Backend&)>& work) {
  std::atomic<bool> failed = false;
  std::exception_ptr first_failure;
  const int threads = team_threads();
  const auto labour = [&](Backend* backend) {
    // A new thread does not inherit the size of its team. One that stands for another rank only
    // copies and writes, and there may be hundreds of those, so it has none.
    omp_set_num_threads(dynamic_cast<TileBackend*>(backend) != nullptr ? 1 : threads);
    try {
      // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a failed cast is no null back end.
      for (bool more = true; more && !progress.cancelled;) more = work(*backend);
    } catch (...) {
      if (!failed.exchange(true)) first_failure = std::current_exception();
      progress.cancelled = true;
    }
  };
  {
    std::vector<std::jthread> others;
    for (Backend* backend : backends.subspan(1)) others.emplace_back(labour, backend);
    labour(backends.front());
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace chaosmap
