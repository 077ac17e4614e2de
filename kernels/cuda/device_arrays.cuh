#pragma once

#include <cstdint>

#include "integrate/outcome.h"
#include "integrate/values.h"

namespace chaosmap::gpu {

constexpr int block_threads = 128;

enum class Phase : std::uint8_t {
  ruled_out,  ///< Its outcome is known without a step.
  moving,
  stopped,  ///< It waits before its last step.
};

/// The device arrays of a slice that are the same for every map, with one element for each start.
struct DeviceArrays {
  std::int32_t count;
  std::int32_t* indices;  ///< `release` lists every start here, for the first compaction.
  Phase* phase;
  Values values;
  Status* status;
  bool* drifted;
  std::int32_t* steps;

  CHAOSMAP_INLINE void record(std::int32_t index, const Outcome& outcome) const {
    values.set(index, outcome.value);
    status[index] = outcome.status;
    drifted[index] = outcome.drifted;
    steps[index] = outcome.steps;
  }
};

}  // namespace chaosmap::gpu
