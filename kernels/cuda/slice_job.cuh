// Takes one slice through the kernels.
#pragma once

#include <algorithm>
#include <utility>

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
  Buffer fixed, quantities, list;  ///< Device copies of what `Starts` points to.
  Buffer parked, energies, indices, queue, phase, values, status, drifted, steps, counters;

  DeviceArrays slice(std::int32_t count, bool single) {
    const std::size_t bytes = count * Values::item_size(single);
    return {.count = count,
            .indices = indices.reserve<std::int32_t>(count),
            .phase = phase.reserve<Phase>(count),
            .values = {{values.reserve<std::byte>(bytes), bytes}, single},
            .status = status.reserve<Status>(count),
            .drifted = drifted.reserve<bool>(count),
            .steps = steps.reserve<std::int32_t>(count)};
  }

  /// Gives back the memory that grows with a slice.
  void free_slice() {
    for (Buffer* buffer : {&list, &parked, &energies, &indices, &queue, &phase, &values, &status,
                           &drifted, &steps}) {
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

/// Roughly how many f32 steps of the fastest kernels one of the batch's is worth.
inline int step_weight(const Batch& batch) {
  const Experiment& experiment = batch.experiment;
  // Most GPUs have one f64 unit for every 32 or 64 f32 ones.
  int number = 1;
  if (experiment.precision == Precision::f64) number = 8;
  if (experiment.precision == Precision::f64x2) number = 128;
  const int stages = experiment.integrator == Integrator::rk4 ? 1 : 4;
  return number * stages * batch.kernels.cost(experiment).time;
}

/// Runs one slice through the kernels, with the motion and observer that a system chooses.
struct SliceJob {
  const Batch& batch;
  DeviceArrays slice;  ///< Where the results are left.
  const Gpu& gpu;
  const CudaLimits& limits;
  Workspace& workspace;
  Progress& progress;
  /// How many of the slice's starts `progress` has been told of, by an earlier try too.
  double& reported;

  template <template <class, class, class> class Motion, class Observer, class T>
  Tally run(const auto& experiment) const {
    const Stream& stream = workspace.stream;
    const physics::Trial<Motion, Observer, T> trial(experiment);

    auto* const parked = workspace.parked.reserve<ParkedOf<Motion, Observer, T>>(slice.count);
    auto* const energies = workspace.energies.reserve<EnergiesOf<Motion, Observer, T>>(slice.count);
    auto* const counters = workspace.counters.reserve<Counters>(1);
    const Starts starts = workspace.upload(batch.starts);

    workspace.timer.start();
    stream.zero(counters);
    launch_for_each_start(release<Motion, Observer, T>, trial, starts, slice, parked, energies);
    if (!advance_all(trial, parked, counters)) return {};
    launch_for_each_start(judge<Motion, Observer, T>, trial, slice, parked, energies);
    Tally tally = workspace.algorithms.tally(slice);
    workspace.timer.stop();

    Counters counted{};
    stream.copy(&counted, counters, 1);
    stream.wait();
    // `judge` took one more step for each trial that moved.
    tally.lane_steps =
        warp_threads * static_cast<std::int64_t>(counted.warp_steps) + slice.count - tally.never;
    tally.kernel_seconds = workspace.timer.seconds();
    return tally;
  }

  /// The steps that one thread may take in one launch.
  std::int32_t launch_steps() const {
    return std::max(1, limits.steps_per_launch / step_weight(batch));
  }

  /// Gives each start a thread, in launches that take no longer than those of `advance`. The
  /// kernel's last parameter is the index of a launch's first start.
  void launch_for_each_start(auto kernel, const auto&... arguments) const {
    constexpr int steps_each = 16;  // About the most that releasing or judging a start costs.
    const std::int64_t most =
        std::max<std::int64_t>(std::int64_t{gpu.multiprocessors} * threads_per_multiprocessor *
                                   launch_steps() / steps_each / block_threads,
                               1);
    const std::int64_t blocks = blocks_for(slice.count);
    for (std::int64_t first = 0; first < blocks; first += most) {
      workspace.stream.launch(kernel, static_cast<unsigned>(std::min(most, blocks - first)),
                              block_threads, arguments...,
                              static_cast<std::int32_t>(first * block_threads));
    }
    workspace.stream.wait();
  }

  /// Launches `advance` and packs the queue, until nothing moves. False if cancelled first.
  template <template <class, class, class> class Motion, class Observer, class T>
  bool advance_all(const physics::Trial<Motion, Observer, T>& trial,
                   ParkedOf<Motion, Observer, T>* parked, Counters* counters) const {
    auto* queue = workspace.queue.reserve<std::int32_t>(slice.count);
    std::int32_t* spare = slice.indices;
    std::int32_t moving =
        workspace.algorithms.keep_moving(slice, slice.indices, slice.count, queue);
    const std::int32_t unmoved = slice.count - moving;
    const int lanes = std::min(moving, warp_threads);
    report(unmoved);

    const int most_blocks = resident_blocks(advance<Motion, Observer, T>);

    // A round of this many steps takes several times as long as the launch and packing that follow
    // it.
    std::int32_t round_steps = std::min(256, launch_steps());
    while (moving > 0) {
      if (progress.cancelled) return false;
      const int blocks = std::min(blocks_for(moving), most_blocks);
      const LaunchWork work{queue, moving, round_steps, launch_steps() / round_steps, counters};
      workspace.stream.zero(&counters->taken);
      workspace.stream.launch(advance<Motion, Observer, T>, blocks, block_threads, trial, work,
                              slice.phase, parked);
      workspace.stream.wait();
      Counters counted{};
      workspace.stream.copy(&counted, counters, 1);

      const std::int32_t stopped =
          moving - workspace.algorithms.keep_moving(slice, queue, moving, spare);
      std::swap(queue, spare);
      // Where few stop, warps stay full without packing.
      if (stopped < blocks * block_threads / 32)
        round_steps = std::min(2 * round_steps, launch_steps());
      moving -= stopped;
      // A long run takes many launches before any trial stops, so the steps count as well.
      const double stepped =
          Progress::rounded(lanes * static_cast<double>(counted.warp_steps) / trial.whole_steps());
      report(std::clamp<double>(unmoved + stepped, slice.count - moving, slice.count));
    }
    return true;
  }

  void report(double done) const {
    if (done <= reported) return;
    progress.finished += (done - reported) * batch.worth;
    reported = done;
  }

  template <class Kernel>
  int resident_blocks(Kernel kernel) const {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, block_threads, 0),
          "sizing a launch");
    return std::clamp(blocks, 1, threads_per_multiprocessor / block_threads) * gpu.multiprocessors;
  }
};

}  // namespace chaosmap::gpu
