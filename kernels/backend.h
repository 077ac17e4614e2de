// The interfaces between the engine, a processor and a system. The engine hands a Batch to a
// Backend, which calls the batch's SystemKernels on its threads or its GPU.
#pragma once

#include <atomic>
#include <cmath>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#include "integrate/experiment.h"
#include "integrate/outcome.h"
#include "integrate/starts.h"
#include "integrate/values.h"

namespace chaosmap {

class SystemKernels;
class WorkQueue;
struct Painting;
namespace gpu {
struct SliceJob;
}

/// One experiment on many starts of one system, and room for the result of each.
struct Batch {
  const SystemKernels& kernels;
  Experiment experiment;
  Starts starts;
  /// The experiment's `channels` for each start. Floats serve only for an experiment in f32.
  Values values;
  std::span<Status> status;
  double weight = 1;  ///< What each start adds to `Progress`.

  Batch slice(std::int64_t first, std::int64_t count) const {
    Batch part{kernels, experiment, starts.slice(first, count), values, status, weight};
    if (status.empty()) return part;  // A batch for `paint` has no room for results.
    part.values = values.subspan(first * experiment.channels(), count * experiment.channels());
    part.status = status.subspan(first, count);
    return part;
  }
};

/// Shared between running work and whoever waits for it. Safe to touch from a signal handler.
struct Progress {
  /// Counts starts. One that is still moving counts by the share of its steps that it has taken.
  /// It never falls.
  std::atomic<double> finished = 0;
  std::atomic<bool> cancelled = false;

  /// Rounds a count down to a multiple of 2^-16. Sums of those are exact, so `finished` ends
  /// exactly at the total.
  static double rounded(double starts) { return std::floor(starts * 0x1p16) * 0x1p-16; }
};

class OutOfDeviceMemory : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Backend {
 public:
  virtual ~Backend() = default;

  /// Fills the batch's values and status. If cancelled, it soon returns with them incomplete.
  virtual Tally run(const Batch& batch, Progress& progress) = 0;

  /// Whether it can make a picture of the experiment without handing over the values.
  virtual bool paints(const Experiment& /*experiment*/) const { return false; }

  /// As `run`, but it fills the painting's rows instead. The batch's values and status are empty.
  /// It needs room for a whole row at once, so it may throw OutOfDeviceMemory where `run` would
  /// not.
  virtual Tally paint(const Batch& /*batch*/, const Painting& /*painting*/,
                      Progress& /*progress*/) {
    throw std::logic_error("this back end does not paint");
  }

  /// For people: "cpu (avx2, 8 threads)".
  virtual std::string description() const = 0;

  /// About the fewest starts in a batch that keep it busy.
  virtual std::int64_t min_batch_size() const { return 1; }
};

/// An instruction set of the CPU.
enum class Isa { scalar, neon, avx2, avx512 };

/// The time of a stage and the memory of a state, as multiples of those in the fastest kernels.
/// They size launches and forecasts, and change no result.
struct KernelCost {
  int time = 1, memory = 1;
};

/// A system's equations, compiled for each processor. All must give the same bits.
class SystemKernels {
 public:
  virtual ~SystemKernels() = default;

  /// The kernels that run this experiment. A system may leave some to others.
  virtual const SystemKernels& chosen_for(const Experiment& /*experiment*/) const { return *this; }

  /// Runs one CPU thread's share of the batch, through a `LanesJob`.
  virtual Tally run_lanes(Isa isa, const Batch& batch, WorkQueue& queue,
                          Progress& progress) const = 0;

  /// Runs as much of a batch as a GPU holds at once, through `SliceJob::run`.
  virtual Tally run_slice(const gpu::SliceJob& /*job*/) const {
    throw std::runtime_error("this system has no kernels for a GPU; use --backend cpu");
  }

  virtual KernelCost cost(const Experiment& /*experiment*/) const { return {}; }
};

}  // namespace chaosmap
