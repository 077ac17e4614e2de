#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backend.h"
#include "cpu/work_queue.h"

namespace chaosmap {

/// The CPU kernels, as compiled for one instruction set.
struct InstructionSet {
  std::string name;
  /// One thread's share of a batch.
  Tally (*run_lanes)(const Batch& batch, WorkQueue& queue, Progress& progress);
  /// Returns how many fused multiply-adds it did.
  std::int64_t (*fma_burst)(Precision precision, std::int64_t rounds);
};

/// Those that this processor can run, fastest first. The last is always "scalar".
const std::vector<InstructionSet>& instruction_sets();

}  // namespace chaosmap
