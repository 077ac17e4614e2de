// Timing several things fairly on a machine that may be busy with others.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "backend.h"

#include "plan/map_plan.h"

namespace chaosmap::bench {

/// With less, a map shows how a program starts and ends rather than how it runs.
constexpr double least_lanes_full = 0.95;

/// Repeated measurements of one quantity.
struct Sample {
  double median = 0, least = 0, most = 0;

  static Sample of(std::vector<double> values);

  /// The range, as a share of the median.
  double spread() const { return (most - least) / median; }
};

/// The default pendulum over a whole turn of both angles, off centre so that no mirror can help.
/// A flip map runs to 30 s. Any other takes the same 500 steps for every pendulum.
MapPlan workload(MapKind map, Precision precision, int side);

/// One plan on one back end, and what each run of it took.
class TimedPlan {
 public:
  TimedPlan(MapPlan plan, Backend& backend) : plan_(std::move(plan)), backend_(&backend) {}

  /// The first run is a warm-up. It alone keeps a digest of the values.
  void run(Progress& progress);

  const MapPlan& plan() const { return plan_; }
  const Backend& backend() const { return *backend_; }
  const Tally& tally() const { return tally_; }
  std::uint64_t digest() const { return digest_; }
  Sample kernel_seconds() const { return Sample::of(kernel_seconds_); }
  /// From the plan to the values in the host's memory.
  Sample total_seconds() const { return Sample::of(total_seconds_); }
  /// The process's CPU time over the time that passed: how many cores it really had.
  double cores_used() const { return Sample::of(cores_used_).median; }

  /// In steps a second, end to end: the median over the rounds, within each of which both plans
  /// ran under much the same load.
  double speedup_over(const TimedPlan& other) const;
  /// Likewise the median over the rounds.
  double kernel_time_over(const TimedPlan& other) const;

 private:
  MapPlan plan_;
  Backend* backend_;
  bool warm_ = false;
  Tally tally_;
  std::uint64_t digest_ = 0;
  std::vector<double> kernel_seconds_, total_seconds_, cores_used_;
};

/// Warms each plan up, and then runs it `repeats` times. They take turns, with `between` after each
/// round, so that a slow interval of the machine falls on all of them.
void time_in_turns(std::span<TimedPlan> timed_plans, int repeats, Progress& progress,
                   const std::function<void()>& between = {});

/// About the side, up to `most`, at which the back end takes `seconds` over a workload. If it
/// `fills_lanes`, the side is also large enough for them to be `least_lanes_full`.
int fitting_side(MapKind map, Precision precision, Backend& backend, double seconds, int most,
                 bool fills_lanes, Progress& progress);

struct PictureTiming {
  int side = 0;
  double render_seconds = 0;  ///< Once, on all CPU threads.
  Sample encode_seconds, one_thread_encode_seconds;
};

/// Times a flip map on `cpu`, and colouring and encoding it as a PNG that is then thrown away.
PictureTiming time_picture(int side, Backend& cpu, int threads, int repeats, Progress& progress);

}  // namespace chaosmap::bench
