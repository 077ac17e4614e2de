#pragma once

#include <cstdint>

#include "integrate/outcome.h"
#include "integrate/values.h"

namespace chaosmap::gpu {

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
};

}  // namespace chaosmap::gpu
