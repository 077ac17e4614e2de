// Cuts a batch into slices.

#include <algorithm>
#include <optional>
#include <utility>

#include "cuda/probe.h"
#include "cuda/slice_job.cuh"

namespace chaosmap {
namespace gpu {
namespace {

class CudaBackend final : public Backend {
 public:
  CudaBackend(Gpu gpu, const CudaLimits& limits) : gpu_(std::move(gpu)), limits_(limits) {}

  Tally run(const Batch& batch, Progress& progress) override {
    check(cudaSetDevice(gpu_.index), "choosing the device");
    const std::int64_t memory_factor = batch.kernels.cost(batch.experiment).memory;
    Tally tally;
    double reported = 0;
    for (std::int64_t first = 0; first < batch.starts.count && !progress.cancelled;) {
      const std::int64_t count =
          std::clamp<std::int64_t>(limits_.slice / memory_factor, 1, batch.starts.count - first);
      const Batch slice{batch.kernels,
                        batch.experiment,
                        batch.starts.slice(first, count),
                        batch.values.subspan(first, count),
                        batch.status.subspan(first, count),
                        batch.worth};
      if (!workspace_) workspace_.emplace();
      const SliceJob job{slice, gpu_, limits_, *workspace_, progress, reported};
      try {
        tally += batch.kernels.run_slice(job);
        first += count;
        reported -= static_cast<double>(count);
      } catch (const OutOfMemory&) {
        if (count == 1) throw;
        limits_.slice = count * memory_factor / 2;
        workspace_.reset();  // Its buffers are sized for the larger slice.
      }
    }
    return tally;
  }

  /// Enough to refill each thread several times.
  std::int64_t min_batch_size() const override {
    return std::int64_t{8} * threads_per_multiprocessor * gpu_.multiprocessors;
  }

  std::string description() const override { return "cuda (" + gpu_.name + ")"; }

 private:
  Gpu gpu_;
  CudaLimits limits_;
  std::optional<Workspace> workspace_;
};

__global__ void probe() {}

}  // namespace

const void* probe_kernel() { return reinterpret_cast<const void*>(probe); }

}  // namespace gpu

std::unique_ptr<Backend> make_cuda_backend(const Gpu& gpu, const CudaLimits& limits) {
  gpu::check(cudaSetDevice(gpu.index), "choosing the device");
  return std::make_unique<gpu::CudaBackend>(gpu, limits);
}

}  // namespace chaosmap
