// Compaction and statistics. Thrust is slow to compile, so only algorithms.cu includes it.
#pragma once

#include <cstdint>

#include "cuda/device_arrays.cuh"
#include "cuda/runtime.cuh"

namespace chaosmap::gpu {

class Algorithms {
 public:
  explicit Algorithms(const Stream& stream) : stream_(stream) {}

  /// Lists in `kept` those of the `count` candidates that are moving, in order, and returns how
  /// many there are.
  std::int32_t keep_moving(const DeviceArrays& slice, const std::int32_t* candidates,
                           std::int32_t count, std::int32_t* kept);

  Tally tally(const DeviceArrays& slice);

 private:
  const Stream& stream_;
  Buffer scratch_;
};

}  // namespace chaosmap::gpu
