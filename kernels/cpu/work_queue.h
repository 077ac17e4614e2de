#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace chaosmap {

/// Hands out a batch's indices to threads, a short run at a time.
class WorkQueue {
 public:
  struct Run {
    std::int64_t next = 0, end = 0;

    bool empty() const { return next >= end; }
  };

  WorkQueue(std::int64_t count, int threads)
      : count_(count), run_length_(std::clamp<std::int64_t>(count / threads / 64, 1, 256)) {}

  /// Returns an empty run once all indices have been taken.
  Run take() {
    const std::int64_t first = dealt_.fetch_add(run_length_, std::memory_order_relaxed);
    return {first, std::min(first + run_length_, count_)};
  }

 private:
  std::int64_t count_;
  std::int64_t run_length_;
  std::atomic<std::int64_t> dealt_ = 0;
};

}  // namespace chaosmap
