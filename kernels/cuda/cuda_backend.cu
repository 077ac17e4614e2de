// Cuts a batch into slices.

#include <algorithm>
#include <cstdint>
#include <memory>

#include <string>
#include <utility>

#include "cuda/own_thread.h"
#include "cuda/probe.h"
#include "cuda/slice_job.cuh"

namespace chaosmap {
namespace gpu {
namespace {

class CudaBackend final : public Backend {
 public:
  CudaBackend(Gpu gpu, const CudaLimits& limits) : gpu_(std::move(gpu)), limits_(limits) {
    on_own_thread([&] { choose_device(); });
  }

  CudaBackend(const CudaBackend&) = delete;
  CudaBackend& operator=(const CudaBackend&) = delete;

  ~CudaBackend() override {
    on_own_thread([&] {
      cudaSetDevice(gpu_.index);
      workspace_.reset();
    });
  }

  Tally run(const Batch& batch, Progress& progress) override {
    const auto download = [&](const DeviceArrays& slice, std::int64_t first) {
      const Stream& stream = workspace_->stream;
      const std::span<std::byte> values = batch.slice(first, slice.count).values.bytes();
      stream.copy(values.data(), slice.values.bytes().data(), values.size());
      stream.copy(&batch.status[first], slice.status, slice.count);
      stream.wait();
    };
    return on_device([&] { return run_slices(batch, 1, progress, download); });
  }

  bool paints(const Experiment& experiment) const override { return experiment.channels() == 1; }

  Tally paint(const Batch& batch, const Painting& painting, Progress& progress) override {
    const std::int64_t row =
        std::int64_t{painting.picture.width()} * painting.samples * painting.samples;
    const auto add = [&](const DeviceArrays& slice, std::int64_t first) {
      workspace_->painter.add(painting, slice, static_cast<int>(first / row));
    };
    return on_device([&] {
      workspace_->painter.begin(painting);
      const Tally tally = run_slices(batch, row, progress, add);
      if (!progress.cancelled) workspace_->painter.finish(painting);
      return tally;
    });
  }

  /// Enough to refill each thread several times.
  std::int64_t min_batch_size() const override {
    return std::int64_t{8} * threads_per_multiprocessor * gpu_.multiprocessors;
  }

  std::string description() const override { return "cuda (" + gpu_.name + ")"; }

 private:
  void choose_device() const { check(cudaSetDevice(gpu_.index), "choosing the device"); }

  /// Work that finds no room gives back all the memory that it took.
  template <class Work>
  Tally on_device(const Work& work) {
    return on_own_thread([&] {
      choose_device();
      if (!workspace_) workspace_ = std::make_unique<Workspace>();
      try {
        return work();
      } catch (const OutOfDeviceMemory&) {
        workspace_.reset();
        throw;
      }
    });
  }

  /// Each slice is a multiple of `unit` starts, and is given to `take` while its results are on the
  /// device. A shortage of memory halves the slices of this batch only, since it may soon pass.
  template <class Take>
  Tally run_slices(const Batch& batch, std::int64_t unit, Progress& progress, const Take& take) {
    const SystemKernels& kernels = batch.kernels.chosen_for(batch.experiment);
    std::int64_t most = limits_.slice / kernels.cost(batch.experiment).memory;
    Tally tally;
    double reported = 0;
    for (std::int64_t first = 0; first < batch.starts.count;) {
      const std::int64_t count = std::clamp(most / unit * unit, unit, batch.starts.count - first);
      const Batch slice = batch.slice(first, count);
      try {
        const DeviceArrays arrays =
            workspace_->slice(static_cast<std::int32_t>(count), batch.experiment.channels(),
                              batch.values.is_single());
        const Tally part =
            kernels.run_slice({slice, arrays, gpu_, limits_, *workspace_, progress, reported});
        if (progress.cancelled) break;
        take(arrays, first);
        tally += part;
        first += count;
        reported -= static_cast<double>(count);
      } catch (const OutOfDeviceMemory&) {
        workspace_->free_slice();  // Its buffers are sized for the larger slice.
        if (count == unit) throw;
        most = count / 2;
      }
    }
    return tally;
  }

  Gpu gpu_;
  CudaLimits limits_;
  std::unique_ptr<Workspace> workspace_;
};

__global__ void probe() {}

}  // namespace

const void* probe_kernel() { return reinterpret_cast<const void*>(probe); }

}  // namespace gpu

std::unique_ptr<Backend> make_cuda_backend(const Gpu& gpu, const CudaLimits& limits) {
  return std::make_unique<gpu::CudaBackend>(gpu, limits);
}

}  // namespace chaosmap
