#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "compute/processor.h"
#include "features/bench/report.h"

namespace chaosmap::bench {

/// How long to measure. Maps are sized by a trial run, so the time is much the same on any machine.
struct Effort {
  double seconds;  ///< For one run of a program on the map that was sized for it.
  int repeats;
  int largest_side;
  int compared_side;  ///< Of the maps on which every instruction set's bits are compared.
  int long_repeats;   ///< Of what takes seconds: whole files and whole commands.

  static constexpr Effort quick() { return {0.04, 3, 2048, 8, 2}; }
  static constexpr Effort full() { return {0.2, 11, 4096, 32, 3}; }
};

/// How to run the whole program.
struct Invocation {
  std::filesystem::path program;
  ProcessorOptions options;
};

/// Measures the processor's CPU, and its GPU if it has one. It calls `announce` before each part.
Report run(const Processor& processor, const Invocation& invocation, const Effort& effort,
           Progress& progress, const std::function<void(std::string_view)>& announce);

}  // namespace chaosmap::bench
