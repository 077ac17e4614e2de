#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>

#include "base/stopwatch.h"
#include "base/threads.h"

namespace chaosmap {

/// The CPU time that this thread has spent in loops that any number of threads could have shared.
/// The benchmark takes all its other time to be serial.
inline thread_local double parallel_cpu_seconds = 0;

/// Calls `job(i)` for each i below `count` on OpenMP's threads. An exception may not leave a
/// parallel loop, so it waits for the loop's end.
template <class Job>
void parallel_for(std::int64_t count, const Job& job) {
  if (count == 1) job(0);
  if (count <= 1) return;

  // Counted from here, so that a loop inside this one does not count twice.
  const double uncounted = parallel_cpu_seconds - thread_cpu_seconds();
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(team_threads())
  for (std::int64_t i = 0; i < count; ++i) {
    try {
      job(i);
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  parallel_cpu_seconds = uncounted + thread_cpu_seconds();
  if (failure) std::rethrow_exception(failure);
}

/// For a little work on each of many items: calls `job(first, count)` for runs of them.
template <class Job>
void parallel_for_runs(std::size_t items, const Job& job) {
  constexpr std::size_t run = 1 << 15;
  parallel_for(static_cast<std::int64_t>((items + run - 1) / run),
               [&](std::size_t i) { job(i * run, std::min(run, items - i * run)); });
}

/// Adds up what `job(first, count)` returns for each run. The order of the sum must not matter.
template <class Job>
auto parallel_sum_of_runs(std::size_t items, const Job& job) {
  decltype(job(0, 0)) sum{};
  std::mutex turn;
  parallel_for_runs(items, [&](std::size_t first, std::size_t count) {
    const auto part = job(first, count);
    const std::scoped_lock lock(turn);
    sum += part;
  });
  return sum;
}

}  // namespace chaosmap
