// Takes one slice through the kernels.
#pragma once

#include <cstdint>

#include "cuda/algorithms.cuh"
#include "cuda/cuda_backend.h"
#include "cuda/kernels.cuh"
#include "cuda/painter.cuh"
#include "cuda/runtime.cuh"

namespace chaosmap::gpu {

/// What a device keeps from one slice to the next.
struct Workspace {
  Stream stream;
  Timer timer{stream};
  Algorithms algorithms{stream};
  Painter painter{stream};
  Buffer fixed, quantities, list;       ///< Device copies of what `Starts` points to.
  Buffer release_quantities, exchange;  ///< Only for a compiled trial.
  Buffer parked, energies, indices, queue, phase, values, status, drifted, steps, counters;

  DeviceArrays slice(std::int32_t count, std::int32_t channels, bool single) {
    const std::size_t bytes = Values::item_size(single) * count * channels;
    return {.count = count,
            .channels = channels,
            .indices = indices.reserve<std::int32_t>(count),
            .phase = phase.reserve<Phase>(count),
            .values = {{values.reserve<std::byte>(bytes), bytes}, single},
            .status = status.reserve<Status>(count),
            .drifted = drifted.reserve<bool>(count),
            .steps = steps.reserve<std::int32_t>(count)};
  }

  /// Gives back the memory that grows with a slice.
  void free_slice() {
    for (Buffer* buffer : {&list, &exchange, &parked, &energies, &indices, &queue, &phase, &values,
                           &status, &drifted, &steps}) {
      buffer->free();
    }
  }

  /// The same starts, with all that they point to copied to the device.
  Starts upload(Starts starts) {
    starts.fixed = upload(fixed, starts.fixed);
    const auto count = static_cast<std::size_t>(starts.count);
    if (auto* samples = std::get_if<Starts::Samples>(&starts.form)) {
      samples->indices = upload<SampleIndex>(list, {samples->indices, count}).data();
    }
    if (auto* table = std::get_if<Starts::Table>(&starts.form)) {
      table->rows = upload<Wide>(list, {table->rows, count * table->quantities.size()}).data();
      table->quantities = upload(quantities, table->quantities);
    }
    return starts;
  }

  template <class Item>
  std::span<const Item> upload(Buffer& buffer, std::span<const Item> items) {
    if (items.empty()) return {};
    Item* const copy = buffer.reserve<Item>(items.size());
    stream.copy(copy, items.data(), items.size());
    return {copy, items.size()};
  }
};

/// What a thread's work costs in each kernel, roughly, in f32 steps of the fastest kernels.
struct Weights {
  int release, step, judge;
};

/// Most GPUs have one f64 unit for every 32 or 64 f32 ones.
constexpr int f64_weight = 8;

/// Launches one trial's kernels on one slice. `release` and `judge` give a thread to each start
/// from `first` on.
class Launcher {
 public:
  virtual ~Launcher() = default;

  virtual void release(int blocks, std::int32_t first) const = 0;
  virtual void advance(int blocks, const LaunchWork& work) const = 0;
  virtual void judge(int blocks, std::int32_t first) const = 0;

  /// How many blocks of `advance` a multiprocessor can hold at once.
  virtual int occupancy() const = 0;
  virtual Weights weights() const = 0;
};

/// Runs one slice through the kernels that a system chooses.
struct SliceJob {
  const Batch& batch;
  DeviceArrays slice;  ///< Where the results are left.
  const Gpu& gpu;
  const CudaLimits& limits;
  Workspace& workspace;
  Progress& progress;
  /// How many of the slice's starts `progress` has been told of, by an earlier try too.
  double& reported;

  Tally run(const Launcher& launcher) const;

  /// With the kernels of kernels.cuh.
  template <template <class, class, class> class Motion, class Observer, class T>
  Tally run(const auto& experiment) const;
};

/// The weights of the kernels of kernels.cuh.
Weights built_in_weights(const Batch& batch);

template <template <class, class, class> class Motion, class Observer, class T>
class BuiltInLauncher final : public Launcher {
 public:
  BuiltInLauncher(const SliceJob& job, const physics::Trial<Motion, Observer, T>& trial)
      : job_(job),
        stream_(job.workspace.stream),
        trial_(trial),
        parked_(job.workspace.parked.reserve<ParkedOf<Motion, Observer, T>>(job.slice.count)),
        energies_(job.workspace.energies.reserve<EnergiesOf<Motion, Observer, T>>(job.slice.count)),
        starts_(job.workspace.upload(job.batch.starts)) {}

  void release(int blocks, std::int32_t first) const override {
    stream_.launch(gpu::release<Motion, Observer, T>, blocks, block_threads, trial_, starts_,
                   job_.slice, parked_, energies_, first);
  }

  void advance(int blocks, const LaunchWork& work) const override {
    stream_.launch(gpu::advance<Motion, Observer, T>, blocks, block_threads, trial_, work,
                   job_.slice.phase, parked_);
  }

  void judge(int blocks, std::int32_t first) const override {
    stream_.launch(gpu::judge<Motion, Observer, T>, blocks, block_threads, trial_, job_.slice,
                   parked_, energies_, first);
  }

  int occupancy() const override {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, gpu::advance<Motion, Observer, T>,
                                                        block_threads, 0),
          "sizing a launch");
    return blocks;
  }

  Weights weights() const override { return built_in_weights(job_.batch); }

 private:
  const SliceJob& job_;
  const Stream& stream_;
  physics::Trial<Motion, Observer, T> trial_;
  ParkedOf<Motion, Observer, T>* parked_;
  EnergiesOf<Motion, Observer, T>* energies_;
  Starts starts_;
};

template <template <class, class, class> class Motion, class Observer, class T>
Tally SliceJob::run(const auto& experiment) const {
  const physics::Trial<Motion, Observer, T> trial(experiment);
  return run(BuiltInLauncher<Motion, Observer, T>(*this, trial));
}

}  // namespace chaosmap::gpu
