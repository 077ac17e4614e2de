// Choosing where to compute.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend.h"
#include "base/threads.h"
#include "compute/speed.h"
#include "cpu/instruction_sets.h"
#include "cuda/cuda_backend.h"
#include "recipe/processor_options.h"

namespace chaosmap {

/// This process's place among those that share a machine's processors.
struct LocalRank {
  int index = 0, count = 1;
};

constexpr std::size_t streams_per_gpu = 2;

struct Processor {
  std::unique_ptr<Backend> backend;
  std::optional<Gpu> gpu;  ///< The one that `backend` uses, if any.
  InstructionSet instruction_set;
  int threads = 1;           ///< For the work that stays on the CPU too.
  std::string why_not_cuda;  ///< Set if `auto` had to take the CPU.
  /// For work that can be shared: other GPUs and machines, and a second stream on each GPU, which
  /// computes while the first is copying and encoding.
  std::vector<std::unique_ptr<Backend>> others;
  std::string label;  ///< If it is empty, the first back end describes them all.
  Speed speed;        ///< Of all of them together.
  /// Set if `speed` counts on a GPU that had not started. It waits, and returns the true speed.
  std::function<Speed()> await_speed;

  /// For people. It may change as work is done.
  std::string description() const { return label.empty() ? backend->description() : label; }

  std::vector<Backend*> backends() const;
};

/// Here `auto` takes a GPU if one is usable, whatever the work; `quickest_processor` weighs that.
/// Throws InvalidSetting for a bad option, and std::runtime_error if CUDA is asked for but absent.
Processor choose_processor(const ProcessorOptions& options, LocalRank local_rank = {});

/// Whether the options name neither a back end nor GPUs.
bool leaves_the_choice(const ProcessorOptions& options);

/// For one start or a handful, which would fill no GPU: the CPU, unless a GPU is asked for.
ProcessorOptions preferring_cpu(ProcessorOptions options);

/// The CPU's own name for itself.
std::string cpu_name();

using Backends = std::span<Backend* const>;

/// Gives each back end a thread, which calls `work` until it returns false. The first exception
/// cancels `progress`, and is thrown here once all have stopped. A lone back end needs no thread.
void run_on_all(Backends backends, Progress& progress, const std::function<bool(Backend&)>& work);

}  // namespace chaosmap
