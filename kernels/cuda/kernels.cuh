// The three kernels. Releasing and judging a trial cost as much as several steps, so each has a
// kernel of its own, with full warps, and `advance` does nothing but step and swap states.
#pragma once

#include <cstdint>

#include "cuda/device_arrays.cuh"
#include "cuda/runtime.cuh"
#include "integrate/starts.h"
#include "integrate/trial-inl.h"

// Lets a kernel pass a parameter to a function that it calls, where otherwise each thread would
// first copy it. GPUs before Volta have to copy.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define CHAOSMAP_GRID_CONSTANT const
#else
#define CHAOSMAP_GRID_CONSTANT const __grid_constant__
#endif

namespace chaosmap::gpu {

constexpr int warp_threads = 32;
constexpr unsigned whole_warp = 0xffffffff;

/// A trial between kernels. One lane moves it alone, so its fields are kept together.
template <class State>
struct Parked {
  State state;
  std::int32_t steps;
};

template <template <class, class, class> class Motion, class Observer, class T>
using ParkedOf = Parked<typename physics::Trial<Motion, Observer, T>::template State<T>>;

/// What `release` measures, and `judge` checks the last state against.
template <template <class, class, class> class Motion, class Observer, class T>
using EnergiesOf = typename physics::Trial<Motion, Observer, T>::Energies;

template <template <class, class, class> class Motion, class Observer, class T>
__global__ void __launch_bounds__(block_threads)
    release(CHAOSMAP_GRID_CONSTANT physics::Trial<Motion, Observer, T> trial,
            CHAOSMAP_GRID_CONSTANT Starts starts, const DeviceArrays slice,
            ParkedOf<Motion, Observer, T>* parked, EnergiesOf<Motion, Observer, T>* energies,
            std::int32_t first) {
  const std::int32_t index = first + thread_index();
  if (index >= slice.count) return;
  const auto released = trial.release(starts, index);
  parked[index] = {released.state, 0};
  energies[index] = released.energies;
  slice.indices[index] = index;
  const Phase next = trial.whole_steps() > 0 ? Phase::moving : Phase::stopped;
  slice.phase[index] =
      released.status == Status::not_computed ? next : static_cast<Phase>(released.status);
}

struct Counters {
  std::int32_t taken;             ///< From the queue, in this launch.
  unsigned long long warp_steps;  ///< In this slice.
};

/// The work of one launch of `advance`.
struct LaunchWork {
  const std::int32_t* queue;  ///< The trials that are still moving.
  std::int32_t queue_length;
  std::int32_t round_steps;  ///< Steps between a warp's checks for an empty queue.
  std::int32_t rounds;       ///< The most rounds that a warp may run.
  Counters* counters;
};

/// Steps trials until they stop. A lane whose trial stops takes the next from the queue. Once the
/// queue is empty, more and more lanes would idle, so at the end of that round the warps save their
/// trials as `Parked`, and the host packs those into fewer warps.
template <template <class, class, class> class Motion, class Observer, class T>
__global__ void __launch_bounds__(block_threads)
    // NOLINTNEXTLINE(readability-function-cognitive-complexity): the votes are best read together.
    advance(CHAOSMAP_GRID_CONSTANT physics::Trial<Motion, Observer, T> trial, const LaunchWork work,
            Phase* phase, ParkedOf<Motion, Observer, T>* parked) {
  constexpr std::int32_t none = -1;
  std::int32_t index = none;
  ParkedOf<Motion, Observer, T> mine{};
  const auto take = [&](std::int32_t position) {
    index = position < work.queue_length ? work.queue[position] : none;
    mine = index != none ? parked[index] : ParkedOf<Motion, Observer, T>{trial.idle(), 0};
  };
  // Each thread's first place in the queue is its own; the counter hands out the places after
  // those.
  const auto threads = static_cast<std::int32_t>(gridDim.x * blockDim.x);
  take(thread_index());

  std::int32_t clock = 0;  // The warp's steps so far.
  std::int32_t round_end = work.round_steps;
  while (__any_sync(whole_warp, index != none)) {
    const std::int32_t budget = round_end - clock;
    const std::int32_t allowed =
        index != none ? min(budget, trial.whole_steps() - mine.steps) : budget;

    std::int32_t taken = 0;
    bool happened;
    auto next = mine.state;
    do {
      mine.state = next;
      next = trial.step(mine.state);
      happened = trial.happened(mine.state, next);
      ++taken;
    } while (!__any_sync(whole_warp, happened || taken == allowed));
    clock += taken;

    if (index != none) {
      if (!happened) mine.state = next;
      mine.steps += happened ? taken - 1 : taken;
      if (happened || mine.steps == trial.whole_steps()) {
        parked[index] = mine;
        phase[index] = Phase::stopped;
        take(threads + atomicAdd(&work.counters->taken, 1));
      }
    }

    if (clock == round_end) {
      const volatile std::int32_t& taken_by_all = work.counters->taken;
      const bool dry = __any_sync(whole_warp, threads + taken_by_all >= work.queue_length);
      if (dry || round_end == work.rounds * work.round_steps) break;
      round_end += work.round_steps;
    }
  }

  if (index != none) parked[index] = mine;
  if (threadIdx.x % warp_threads == 0) atomicAdd(&work.counters->warp_steps, 1ULL * clock);
}

template <template <class, class, class> class Motion, class Observer, class T>
__global__ void __launch_bounds__(block_threads)
    judge(CHAOSMAP_GRID_CONSTANT physics::Trial<Motion, Observer, T> trial,
          const DeviceArrays slice, const ParkedOf<Motion, Observer, T>* parked,
          const EnergiesOf<Motion, Observer, T>* energies, std::int32_t first) {
  const std::int32_t index = first + thread_index();
  if (index >= slice.count) return;
  Outcome outcome = Outcome::at_release(static_cast<Status>(slice.phase[index]));
  if (slice.phase[index] == Phase::stopped) {
    const auto [state, steps] = parked[index];
    outcome = trial.judge(trial.settle(state, trial.next_length(steps)), steps, energies[index]);
  }
  slice.record(index, outcome);
}

}  // namespace chaosmap::gpu
