#include "cuda/slice_job.cuh"

#include <algorithm>
#include <utility>

namespace chaosmap::gpu {
namespace {

/// Gives each start a thread, in launches that take no longer than those of `advance`.
template <class Launch>
void launch_for_each_start(const SliceJob& job, int weight, const Launch& launch) {
  const std::int64_t most =
      std::max<std::int64_t>(std::int64_t{job.gpu.multiprocessors} * threads_per_multiprocessor *
                                 job.limits.steps_per_launch / weight / block_threads,
                             1);
  const std::int64_t blocks = blocks_for(job.slice.count);
  for (std::int64_t first = 0; first < blocks; first += most) {
    launch(static_cast<int>(std::min(most, blocks - first)),
           static_cast<std::int32_t>(first * block_threads));
  }
  job.workspace.stream.wait();
}

void report(const SliceJob& job, double done) {
  if (done <= job.reported) return;
  job.progress.finished += (done - job.reported) * job.batch.weight;
  job.reported = done;
}

/// Launches `advance` and packs the queue, until nothing moves. False if cancelled first.
bool advance_all(const SliceJob& job, const Launcher& launcher, Counters* counters) {
  const DeviceArrays& slice = job.slice;
  Workspace& workspace = job.workspace;
  auto* queue = workspace.queue.reserve<std::int32_t>(slice.count);
  std::int32_t* spare = slice.indices;
  std::int32_t moving = workspace.algorithms.keep_moving(slice, slice.indices, slice.count, queue);
  const std::int32_t unmoved = slice.count - moving;
  const int lanes = std::min(moving, warp_threads);
  report(job, unmoved);

  const std::int32_t whole_steps = Schedule(job.batch.experiment).whole_steps;
  const std::int32_t launch_steps =
      std::max(1, job.limits.steps_per_launch / launcher.weights().step);
  const int most_blocks =
      std::clamp(launcher.occupancy(), 1, threads_per_multiprocessor / block_threads) *
      job.gpu.multiprocessors;

  // A round of this many steps takes several times as long as the launch and packing that follow
  // it.
  std::int32_t round_steps = std::min(256, launch_steps);
  while (moving > 0) {
    if (job.progress.cancelled) return false;
    const int blocks = std::min(blocks_for(moving), most_blocks);
    workspace.stream.zero(&counters->taken);
    launcher.advance(blocks, {queue, moving, round_steps, launch_steps / round_steps, counters});
    workspace.stream.wait();
    Counters counted{};
    workspace.stream.copy(&counted, counters, 1);

    const std::int32_t stopped =
        moving - workspace.algorithms.keep_moving(slice, queue, moving, spare);
    std::swap(queue, spare);
    // Where few stop, warps stay full without packing.
    if (stopped < blocks * block_threads / 32)
      round_steps = std::min(2 * round_steps, launch_steps);
    moving -= stopped;
    // A long run takes many launches before any trial stops, so the steps count as well.
    const double stepped =
        Progress::rounded(lanes * static_cast<double>(counted.warp_steps) / whole_steps);
    report(job, std::clamp<double>(unmoved + stepped, slice.count - moving, slice.count));
  }
  return true;
}

}  // namespace

Tally SliceJob::run(const Launcher& launcher) const {
  const Stream& stream = workspace.stream;
  const Weights weights = launcher.weights();
  auto* const counters = workspace.counters.reserve<Counters>(1);

  workspace.timer.start();
  stream.zero(counters);
  launch_for_each_start(*this, weights.release,
                        [&](int blocks, std::int32_t first) { launcher.release(blocks, first); });
  if (!advance_all(*this, launcher, counters)) return {};
  launch_for_each_start(*this, weights.judge,
                        [&](int blocks, std::int32_t first) { launcher.judge(blocks, first); });
  Tally tally = workspace.algorithms.tally(slice);
  workspace.timer.stop();

  Counters counted{};
  stream.copy(&counted, counters, 1);
  stream.wait();
  // `judge` took one more step for each trial that moved.
  tally.lane_steps = warp_threads * static_cast<std::int64_t>(counted.warp_steps) + slice.count -
                     tally.never - tally.forbidden;
  tally.kernel_seconds = workspace.timer.seconds();
  return tally;
}

Weights built_in_weights(const Batch& batch) {
  const Experiment& experiment = batch.experiment;
  int number = 1;
  if (experiment.precision == Precision::f64) number = f64_weight;
  if (experiment.precision == Precision::f64x2) number = 16 * f64_weight;
  const int stages = experiment.integrator == Integrator::rk4 ? 1 : 4;
  const int step = number * stages * batch.kernels.cost(experiment).time;
  // Releasing or judging a start costs about 16 steps at the most.
  return {.release = 16 * step, .step = step, .judge = 16 * step};
}

}  // namespace chaosmap::gpu
