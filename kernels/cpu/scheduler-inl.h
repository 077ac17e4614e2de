// Decides which start is in which lane, and for how long. It is the same for every kind of kernel.
#if defined(CHAOSMAP_CPU_SCHEDULER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_CPU_SCHEDULER_INL_H
#undef CHAOSMAP_CPU_SCHEDULER_INL_H
#else
#define CHAOSMAP_CPU_SCHEDULER_INL_H
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "backend.h"
#include "cpu/work_queue.h"

CHAOSMAP_BEGIN_TARGET

/// One thread's share of a batch, in lanes that are each refilled the moment their trial ends.
/// `Lanes` derives from this, holds the trials, and has:
///
///     lanes()                        how many, up to 64
///     advance(until)                 steps every lane, and the clock, until a busy one stops or it
///                                    reaches `until`; returns a bit for each that stopped
///     load(lane)                     puts there the next start that needs stepping, if any
///     set_aside(lane, clock, steps)  keeps a trial as it was then, until enough can be settled
///     settle()                       records the outcomes of those that were set aside
///     waiting()                      how many those are
template <class Lanes>
class Scheduler {
 public:
  /// Works until the queue is empty.
  Tally run() {
    for (int lane = 0; lane < self().lanes(); ++lane) refill(lane);
    while (busy_ != 0 && !progress_.cancelled.load(std::memory_order_relaxed)) {
      if (clock_ == next_deadline_) {
        retire_overdue();
        continue;
      }
      if (clock_ == next_report_) report_progress();
      const std::uint64_t ended = self().advance(std::min(next_deadline_, next_report_));
      for (std::uint64_t rest = ended & busy_; rest != 0; rest &= rest - 1) {
        retire(std::countr_zero(rest), clock_ - 1);
      }
    }
    self().settle();
    report_progress();
    tally_.lane_steps += clock_ * self().lanes();
    return tally_;
  }

 private:
  friend Lanes;

  static constexpr std::int64_t no_deadline = std::numeric_limits<std::int64_t>::max();

  /// Progress is reported, and cancellation noticed, at least every so many steps.
  Scheduler(const Batch& batch, WorkQueue& queue, Progress& progress,
            std::int64_t steps_between_reports = 1 << 12)
      : batch_(batch),
        schedule_(batch.experiment),
        queue_(queue),
        progress_(progress),
        steps_between_reports_(steps_between_reports),
        next_report_(steps_between_reports) {}

  CHAOSMAP_INLINE Lanes& self() { return static_cast<Lanes&>(*this); }

  bool has_work() {
    if (run_.empty()) run_ = queue_.take();
    return !run_.empty();
  }

  /// The index of the next start, if it `has_work`.
  CHAOSMAP_INLINE std::int64_t take_start() { return run_.next++; }

  CHAOSMAP_INLINE void record(std::int64_t index, const Outcome& outcome) {
    const std::int32_t channels = batch_.experiment.channels();
    for (std::int32_t i = 0; i < channels; ++i)
      batch_.values.set(index * channels + i, outcome.in_channel(i));
    batch_.status[index] = outcome.status;
    tally_ += Tally::of(outcome);
  }

  CHAOSMAP_NOINLINE void refill(int lane) {
    if (self().load(lane)) {
      deadline_[lane] = clock_ + schedule_.whole_steps;
      next_deadline_ = std::min(next_deadline_, deadline_[lane]);
      busy_ |= std::uint64_t{1} << lane;
    } else {
      deadline_[lane] = no_deadline;
      busy_ &= ~(std::uint64_t{1} << lane);
    }
  }

  std::int32_t steps_taken(int lane, std::int64_t clock) const {
    return static_cast<std::int32_t>(schedule_.whole_steps - (deadline_[lane] - clock));
  }

  void retire(int lane, std::int64_t clock) {
    self().set_aside(lane, clock, steps_taken(lane, clock));
    refill(lane);
  }

  /// Retires the trials that have taken all their whole steps.
  void retire_overdue() {
    for (int lane = 0; lane < self().lanes(); ++lane) {
      if (deadline_[lane] == clock_) retire(lane, clock_);
    }
    next_deadline_ = *std::min_element(deadline_.begin(), deadline_.begin() + self().lanes());
  }

  CHAOSMAP_NOINLINE void report_progress() {
    std::int64_t steps = 0;
    for (int lane = 0; lane < self().lanes(); ++lane) {
      if (deadline_[lane] != no_deadline) steps += steps_taken(lane, clock_);
    }
    const double done = static_cast<double>(tally_.starts() + self().waiting()) +
                        Progress::rounded(static_cast<double>(steps) / (schedule_.whole_steps + 1));
    progress_.finished.fetch_add((done - reported_) * batch_.weight, std::memory_order_relaxed);
    reported_ = done;
    next_report_ = clock_ + steps_between_reports_;
  }

  const Batch batch_;
  const Schedule schedule_;
  WorkQueue& queue_;
  WorkQueue::Run run_;
  Tally tally_;

  // All lanes share one clock, which counts steps; no lane needs a counter of its own.
  std::int64_t clock_ = 0;
  std::uint64_t busy_ = 0;
  std::array<std::int64_t, 64> deadline_{};
  std::int64_t next_deadline_ = no_deadline;  ///< No lane has an earlier deadline.

  Progress& progress_;
  double reported_ = 0;
  std::int64_t steps_between_reports_;
  std::int64_t next_report_;
};

CHAOSMAP_END_TARGET

#endif
