#pragma once

#include <cstdint>
#include <string>

#include "backend.h"
#include "cpu/instruction_sets.h"

namespace chaosmap {

class CpuBackend final : public Backend {
 public:
  CpuBackend(InstructionSet instruction_set, int threads);

  Tally run(const Batch& batch, Progress& progress) override;
  std::string description() const override;
  std::int64_t min_batch_size() const override { return std::int64_t{8192} * threads_; }

  Isa isa() const { return instruction_set_.isa; }

  /// Has each thread do nothing but rounds of fused multiply-adds. Returns how many they did a
  /// second, counting each lane.
  double fma_rate(Precision precision, std::int64_t rounds) const;

 private:
  InstructionSet instruction_set_;
  int threads_;
};

}  // namespace chaosmap
