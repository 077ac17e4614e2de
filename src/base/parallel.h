#pragma once

#include <cstdint>
#include <exception>

#include "base/threads.h"

namespace chaosmap {

/// Calls `job(i)` for each i below `count` on OpenMP's threads. An exception may not leave a
/// parallel loop, so it waits for the loop's end.
template <class Job>
void parallel_for(std::int64_t count, const Job& job) {
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(count > 1 ? team_threads() : 1)
  for (std::int64_t i = 0; i < count; ++i) {
    try {
      job(i);
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace chaosmap
