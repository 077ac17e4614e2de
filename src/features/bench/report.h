// What the benchmark found, and the three ways to show it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cuda/cuda_backend.h"
#include "features/bench/timing.h"
#include "graphics/chart/chart.h"

namespace chaosmap::bench {

/// One program on one map.
struct Row {
  std::string processor;  ///< "cpu" or "cuda".
  std::string program;
  int threads = 0;  ///< On the CPU.
  std::string workload;
  Precision precision = Precision::f32;
  int side = 0;
  std::int64_t steps = 0;  ///< Really run.
  double lanes_full = 0;
  Sample kernel_seconds, total_seconds;
  /// Steps a second, end to end, over those of the first row of its group.
  double speedup = 1;
  /// Kernel time over that of the first row; the cost of a step, where all take equally many.
  double step_cost = 1;
  /// For our own programs on the ladders: that processor's fused multiply-adds a second.
  std::optional<double> peak;
  std::optional<double> share_of_peak;

  /// The CPU time that its threads were given, over what idle cores would have given them.
  double cpu_share = 1;
  std::optional<double> most_speedup;  ///< The largest that is possible, if that is known.
  bool needs_full_lanes = false;
  bool is_small_on_purpose = false;  ///< Its lanes and threads may idle.

  /// Why its figures are in doubt, if they are.
  std::vector<std::string> warnings() const;

  double pixels() const { return 1.0 * side * side; }
  double steps_per_second() const { return static_cast<double>(steps) / kernel_seconds.median; }
  double pixels_per_second() const { return pixels() / total_seconds.median; }
};

/// Rows to be compared with their first.
using Group = std::vector<Row>;

/// A row's own warnings, or else one if the row that it is compared with has any.
std::vector<std::string> warnings_of(const Group& group, std::size_t index);

/// From a flip map's values to a file, with no time for computing them.
struct OutputTiming {
  std::string format;  ///< As its extension.
  int side = 0;
  std::uintmax_t bytes = 0;
  Sample seconds;           ///< On all threads.
  Sample cpu_seconds;       ///< On one thread.
  double serial_share = 0;  ///< Of that CPU time: what no second thread could have taken over.

  double pixels() const { return 1.0 * side * side; }
  std::vector<std::string> warnings() const;
};

/// The default map, from the program's start until it has written a PNG and ended.
struct CommandTiming {
  std::string backend;
  int side = 0;
  Sample seconds;

  std::vector<std::string> warnings() const;
};

/// How full the warps were on a flip map many times larger than the GPU's grid of threads. It is
/// counted, not timed, so a simulator gives the true figure.
struct WarpFullness {
  int side = 0;
  double share = 0;  ///< Useful steps, over 32 times the steps that warps issued.
};

struct Comparison {
  int pairs = 0;  ///< Of maps compared.
  std::vector<std::string> programs;
  std::vector<std::string> differences;  ///< None if all is well.
};

struct Report {
  std::string build, cpu, instruction_set;
  int threads = 0;
  std::optional<Gpu> gpu;
  std::string no_gpu;  ///< Why there is no GPU.
  int repeats = 0;
  int flip_step_multiplies = 0, plain_step_multiplies = 0;

  std::vector<Group> ladders;
  std::vector<Group> step_costs;  ///< A step with no observer, then a twin's and a tangent's.
  std::vector<Group> size_sweep;  ///< For each size, the CPU and then the GPU.
  Group thread_sweep;
  std::optional<WarpFullness> warps;
  PictureTiming picture;
  std::vector<OutputTiming> outputs;
  std::vector<CommandTiming> commands;
  Comparison equal_bits;

  bool simulated() const { return gpu && gpu->simulated(); }

  /// The least side from which on the GPU is the quicker, if there is one.
  std::optional<int> crossover() const;

  /// Each figure that is noisy or impossible, and why.
  std::vector<std::string> warnings() const;
};

std::string table_of(const Report& report);
std::string json_of(const Report& report);
chart::Figure figure_of(const Report& report);

}  // namespace chaosmap::bench
