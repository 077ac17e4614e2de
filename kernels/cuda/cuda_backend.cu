// Cuts a batch into tiles.

#include <algorithm>
#include <utility>

#include "cuda/tile_job.cuh"
#include "physics/dispatch-inl.h"

namespace chaosmap {
namespace gpu {
namespace {

class CudaBackend final : public Backend {
 public:
  CudaBackend(Gpu gpu, const CudaLimits& limits) : gpu_(std::move(gpu)), limits_(limits) {}

  Tally run(const Batch& batch, Progress& progress) override {
    check(cudaSetDevice(gpu_.index), "choosing the device");
    // A general pendulum carries its apparatus, and perhaps its setup and a second word.
    const std::int64_t most = std::max<std::int64_t>(1, limits_.tile / (batch.is_plain() ? 1 : 4));
    Tally tally;
    for (std::int64_t first = 0; first < batch.starts.count && !progress.cancelled; first += most) {
      const std::int64_t count = std::min(most, batch.starts.count - first);
      const Batch tile{batch.experiment, batch.starts.slice(first, count),
                       batch.values.subspan(first, count), batch.status.subspan(first, count)};
      const TileJob job{tile, gpu_, limits_, workspace_, progress};
      tally += batch.is_plain() ? physics::dispatch(batch.experiment, job) : run_general(job);
    }
    return tally;
  }

  std::string description() const override { return "cuda (" + gpu_.name + ")"; }

 private:
  Gpu gpu_;
  CudaLimits limits_;
  Workspace workspace_;
};

}  // namespace
}  // namespace gpu

std::unique_ptr<Backend> make_cuda_backend(const Gpu& gpu, const CudaLimits& limits) {
  gpu::check(cudaSetDevice(gpu.index), "choosing the device");  // The stream will belong to it.
  return std::make_unique<gpu::CudaBackend>(gpu, limits);
}

}  // namespace chaosmap
