// What the rest of chaosmap sees of a processor.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>

#include "physics/experiment.h"
#include "physics/outcome.h"
#include "physics/starts.h"

namespace chaosmap {

/// One experiment on many pendulums, and room for what becomes of each.
struct Batch {
  Experiment experiment;
  Starts starts;
  std::span<double> values;
  std::span<Status> status;

  /// Whether it goes to the specialised kernels. The general ones round differently.
  bool is_plain() const { return experiment.is_plain() && !starts.has_setups(); }
};

/// Shared between running work and whoever waits for it. Safe to touch from a signal handler.
struct Progress {
  std::atomic<std::int64_t> finished = 0;  ///< Pendulums.
  std::atomic<bool> cancelled = false;
};

class Backend {
 public:
  virtual ~Backend() = default;

  /// Fills the batch's values and status. If cancelled, it soon returns with them incomplete.
  virtual Tally run(const Batch& batch, Progress& progress) = 0;

  /// For people: "cpu (avx2, 8 threads)".
  virtual std::string description() const = 0;

  /// About the fewest pendulums in a batch that keep it busy.
  virtual std::int64_t appetite() const { return 1; }
};

}  // namespace chaosmap
