#pragma once

#include <cstdint>

#include "integrate/outcome.h"
#include "integrate/values.h"

namespace chaosmap::gpu {

constexpr int block_threads = 128;

enum class Phase : std::uint8_t {
  moving = 0,
  stopped = 1,  ///< It waits before its last step.
  // These two are the Status of a start that needs no step.
  never = static_cast<std::uint8_t>(Status::never),
  forbidden = static_cast<std::uint8_t>(Status::forbidden),
};

/// The device arrays of a slice that are the same for every map, with one element for each start.
struct DeviceArrays {
  std::int32_t count;
  std::int32_t channels;  ///< How many `values` each start has.
  std::int32_t* indices;  ///< `release` lists every start here, for the first compaction.
  Phase* phase;
  Values values;
  Status* status;
  bool* drifted;
  std::int32_t* steps;

  CHAOSMAP_INLINE void record(std::int32_t index, const Outcome& outcome) const {
    for (std::int32_t i = 0; i < channels; ++i)
      values.set(index * channels + i, outcome.in_channel(i));
    status[index] = outcome.status;
    drifted[index] = outcome.drifted;
    steps[index] = outcome.steps;
  }
};

}  // namespace chaosmap::gpu
