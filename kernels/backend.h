// What the rest of chaosmap sees of a processor.
#pragma once

#include <atomic>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>

#include "integrate/experiment.h"
#include "integrate/outcome.h"
#include "integrate/starts.h"

namespace chaosmap {

/// One experiment on many pendulums, and room for what becomes of each.
struct Batch {
  Experiment experiment;
  Starts starts;
  std::span<double> values;
  std::span<Status> status;
  double worth = 1;  ///< What each pendulum adds to `Progress`.

  /// Whether it goes to the specialised kernels. The general ones round differently.
  bool is_plain() const { return experiment.is_plain() && !starts.has_setups(); }
};

/// Shared between running work and whoever waits for it. Safe to touch from a signal handler.
struct Progress {
  /// Pendulums, of which one that is still moving counts by the share of its steps that it has
  /// taken. It never falls.
  std::atomic<double> finished = 0;
  std::atomic<bool> cancelled = false;

  /// Rounds a count down so that sums of such are exact, and finished work ends at its total.
  static double rounded(double pendulums) { return std::floor(pendulums * 0x1p16) * 0x1p-16; }
};

class Backend {
 public:
  virtual ~Backend() = default;

  /// Fills the batch's values and status. If cancelled, it soon returns with them incomplete.
  virtual Tally run(const Batch& batch, Progress& progress) = 0;

  /// For people: "cpu (avx2, 8 threads)".
  virtual std::string description() const = 0;

  /// About the fewest pendulums in a batch that keep it busy.
  virtual std::int64_t min_batch_size() const { return 1; }
};

}  // namespace chaosmap
