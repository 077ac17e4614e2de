#pragma once

#include <future>

namespace chaosmap::gpu {

/// Calls `work` on a new thread, and returns or throws what it does. CUDA's current device belongs
/// to a thread, so the caller's stays as it was. To set it back afterwards would not do: that
/// starts device 0 for a caller who has never used CUDA.
template <class Work>
auto on_own_thread(const Work& work) {
  return std::async(std::launch::async, work).get();
}

}  // namespace chaosmap::gpu
