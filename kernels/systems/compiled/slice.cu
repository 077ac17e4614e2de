// A compiled trial on a GPU. The driver compiles the kernels that hold the trial's programs. The
// two here, which read the starts and record the outcomes, serve any trial.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "cuda/module.cuh"
#include "cuda/slice_job.cuh"
#include "cuda/trial_ptx.h"
#include "integrate/starts-inl.h"
#include "systems/compiled/kernels.h"

namespace chaosmap {
namespace gpu {

struct TrialModule {
  TrialModule(const tape::CompiledTrial& trial, const Gpu& gpu)
      : module(ptx::module_of(trial, gpu.major)) {}

  Module module;
  Kernel release = module.kernel("release");
  Kernel advance = module.kernel("advance");
  Kernel judge = module.kernel("judge");
};

namespace {

/// The rows through which the kernels here and the compiled ones pass numbers.
struct Exchange {
  double* words;
  std::int64_t row_words;

  __device__ double* row(std::int32_t index) const { return words + index * row_words; }
};

__global__ void __launch_bounds__(block_threads)
    read_starts(CHAOSMAP_GRID_CONSTANT Starts starts,
                const std::span<const std::int32_t> quantities, const DeviceArrays slice,
                const Exchange exchange, std::int32_t first) {
  const std::int32_t index = first + thread_index();
  if (index >= slice.count) return;
  double* input = exchange.row(index);
  for (const std::int32_t quantity : quantities) {
    const Wide value = physics::read_quantity(starts, index, quantity);
    *input++ = value.hi;
    *input++ = value.lo;
  }
  slice.indices[index] = index;
  slice.steps[index] = 0;
}

__global__ void __launch_bounds__(block_threads)
    record_outcomes(const DeviceArrays slice, const Exchange exchange, tape::Word word,
                    std::int32_t first) {
  const std::int32_t index = first + thread_index();
  if (index >= slice.count) return;
  if (slice.phase[index] != Phase::stopped) {
    slice.record(index, Outcome::at_release(static_cast<Status>(slice.phase[index])));
    return;
  }
  const double* const judged = exchange.row(index);
  const auto rounded = [&](double x) {
    return word == tape::Word::f32 ? static_cast<float>(x) : x;
  };
  const auto status = static_cast<Status>(static_cast<int>(judged[1]));
  slice.record(index, {.value = status == Status::failed ? NAN : rounded(judged[0]),
                       .status = status,
                       .drifted = judged[2] != 0,
                       .steps = slice.steps[index] + 1});
  for (std::int32_t i = 1; i < slice.channels && status != Status::failed; ++i) {
    slice.values.set(index * slice.channels + i, rounded(judged[2 + i]));
  }
}

/// A step of the fastest kernels has about 128 instructions.
int weight_of(const tape::Program& program) {
  std::size_t instructions = 0;
  for (const std::int32_t block : program.order) instructions += program.blocks[block].size();
  return static_cast<int>(1 + instructions / 128) *
         (program.word == tape::Word::f64 ? f64_weight : 1);
}

class CompiledLauncher final : public Launcher {
 public:
  CompiledLauncher(const SliceJob& job, const tape::CompiledTrial& trial,
                   const TrialModule& kernels)
      : trial_(trial),
        kernels_(kernels),
        stream_(job.workspace.stream),
        slice_(job.slice),
        schedule_(job.batch.experiment),
        starts_(job.workspace.upload(job.batch.starts)) {
    Workspace& workspace = job.workspace;
    quantities_ = workspace.upload<std::int32_t>(workspace.release_quantities, trial.quantities);
    const ptx::RowSizes sizes(trial);
    // `KernelCost::memory` is a guess, made before the trial's parameters are known.
    const std::int64_t bytes = slice_.count * (sizes.parked + sizes.baseline + sizes.exchange);
    if (slice_.count > 1 && bytes > job.limits.slice * CudaLimits::bytes_per_start) {
      throw OutOfDeviceMemory("the slice would take more than its share of the GPU's memory");
    }
    parked_ = workspace.parked.reserve<std::byte>(slice_.count * sizes.parked);
    baselines_ = workspace.energies.reserve<std::byte>(slice_.count * sizes.baseline);
    exchange_.row_words = sizes.exchange / std::int64_t{sizeof(double)};
    exchange_.words = workspace.exchange.reserve<double>(slice_.count * exchange_.row_words);
  }

  void release(int blocks, std::int32_t first) const override {
    stream_.launch(read_starts, blocks, block_threads, starts_, quantities_, slice_, exchange_,
                   first);
    kernels_.release.launch(stream_, blocks, exchange_.words, parked_, baselines_, slice_.phase,
                            schedule_.whole_steps, first, slice_.count);
  }

  void advance(int blocks, const LaunchWork& work) const override {
    kernels_.advance.launch(stream_, blocks, parked_, slice_.steps, slice_.phase, work.queue,
                            &work.counters->taken, &work.counters->warp_steps,
                            schedule_.whole_steps, work.queue_length, work.round_steps,
                            work.rounds);
  }

  void judge(int blocks, std::int32_t first) const override {
    kernels_.judge.launch(stream_, blocks, exchange_.words, parked_, baselines_, slice_.phase,
                          slice_.steps, schedule_.last_step, schedule_.whole_steps, first,
                          slice_.count);
    stream_.launch(record_outcomes, blocks, block_threads, slice_, exchange_, trial_.step.word,
                   first);
  }

  int occupancy() const override { return kernels_.advance.occupancy(); }

  Weights weights() const override {
    return {.release = weight_of(trial_.release),
            .step = weight_of(trial_.step),
            .judge = weight_of(trial_.settle) + weight_of(trial_.judge)};
  }

 private:
  const tape::CompiledTrial& trial_;
  const TrialModule& kernels_;
  const Stream& stream_;
  DeviceArrays slice_;
  Schedule schedule_;
  Starts starts_;
  std::span<const std::int32_t> quantities_;
  std::byte* parked_ = nullptr;
  std::byte* baselines_ = nullptr;
  Exchange exchange_{};
};

}  // namespace
}  // namespace gpu

Tally CompiledKernels::run_slice(const gpu::SliceJob& job) const {
  const std::shared_ptr<const tape::CompiledTrial> programs = trial(job.batch.experiment);
  const std::shared_ptr<const gpu::TrialModule> kernels =
      modules_.get(programs, job.gpu.index,
                   [&] { return std::make_shared<const gpu::TrialModule>(*programs, job.gpu); });
  return job.run(gpu::CompiledLauncher(job, *programs, *kernels));
}

}  // namespace chaosmap
