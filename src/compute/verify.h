// Checks computed samples against the finer experiments of a plan's `Ladder`.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "backend.h"
#include "plan/map_plan.h"

namespace chaosmap {

struct Share {
  std::int64_t confirmed = 0, all = 0;

  void add(bool is_confirmed) { *this += {is_confirmed ? 1 : 0, 1}; }
  Share& operator+=(const Share& other);
};

struct Verification {
  static constexpr int periods = 6;

  /// How the map as first computed fares in each sixth of t-max. For a map of events, a sample
  /// counts when the first rung has its event; for the others, see `confirm_at_earlier_times`.
  std::array<Share, periods> by_time;
  Share without_event;
  /// For each rung, the samples that reached it and those that it confirmed.
  std::vector<Share> by_rung;

  std::int64_t samples() const { return by_rung.empty() ? 0 : by_rung.front().all; }
  std::int64_t unconfirmed() const;
  Verification& operator+=(const Verification& other);
};

/// Checks a batch that has been run, and whose outcomes `tally` counts. Marks `confirmed`, adds the
/// work to `tally` and, if the ladder refines, corrects the batch and the count. If cancelled, it
/// returns early. A sample is confirmed if all its channels agree, or if it stays forbidden.
Verification verify(const Ladder& ladder, const Batch& batch, std::span<std::uint8_t> confirmed,
                    Tally& tally, Backend& backend, Progress& progress);

/// A map of values at t-max has no times to sort by. For one that has been verified, this fills in
/// `by_time` with the shares that would be confirmed if t-max were each sixth of itself, from at
/// most a thousand samples of the same window.
void confirm_at_earlier_times(const MapPlan& plan, Verification& verification, Backend& backend,
                              Progress& progress);

/// The t-max that it tries for one of the periods, which share the time after any transient.
double earlier_t_max(const Experiment& experiment, int period);

/// What that adds to `Progress`.
std::int64_t work_at_earlier_times(const MapPlan& plan);

/// The two parts of a tally: how the trials ended, and the work that they took.
Tally outcomes_of(Tally tally);
Tally work_of(const Tally& tally);

/// The experiment whose value a refined map holds for this one start. It adds nothing to
/// `progress`.
Experiment refined_experiment(const Plan& plan, const Starts& start, Backend& backend,
                              Progress& progress);

}  // namespace chaosmap
