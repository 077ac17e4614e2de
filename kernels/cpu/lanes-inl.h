// One thread's share of a batch: SIMD lanes, each refilled the moment its trial ends.
#if defined(CHAOSMAP_CPU_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_CPU_LANES_INL_H
#undef CHAOSMAP_CPU_LANES_INL_H
#else
#define CHAOSMAP_CPU_LANES_INL_H
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "backend.h"
#include "cpu/pack-inl.h"
#include "cpu/work_queue.h"
#include "integrate/trial-inl.h"

CHAOSMAP_BEGIN_TARGET

/// `Packed` is a struct of nothing but packs of T, and `Narrow` the same struct of single T.
template <class T, class Packed, class Narrow>
CHAOSMAP_INLINE void set_lane(Packed& packed, int lane, const Narrow& narrow) {
  constexpr std::size_t width = parts_in<Packed, Narrow>;
  const auto fields = std::bit_cast<std::array<T, parts_in<Narrow, T>>>(narrow);
  for (std::size_t field = 0; field < fields.size(); ++field) {
    std::memcpy(reinterpret_cast<T*>(&packed) + field * width + lane, &fields[field], sizeof(T));
  }
}

template <class T, class Narrow, class Packed>
CHAOSMAP_INLINE Narrow get_lane(const Packed& packed, int lane) {
  constexpr std::size_t width = parts_in<Packed, Narrow>;
  std::array<T, parts_in<Narrow, T>> fields;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    std::memcpy(&fields[field], reinterpret_cast<const T*>(&packed) + field * width + lane,
                sizeof(T));
  }
  return std::bit_cast<Narrow>(fields);
}

template <template <class, class, class> class Motion, class Observer, class T>
class Lanes {
 public:
  Lanes(const auto& experiment, const Batch& batch, WorkQueue& queue, Progress& progress)
      : trial_(experiment), batch_(batch), queue_(queue), progress_(progress) {}

  /// Works until the queue is empty.
  Tally run() {
    for (int lane = 0; lane < lanes; ++lane) refill(lane);
    while (busy_ != 0 && !progress_.cancelled.load(std::memory_order_relaxed)) {
      if (clock_ == next_deadline_) {
        retire_overdue();
        continue;
      }
      if (clock_ == next_report_) report_progress();
      const std::uint64_t ended = advance(std::min(next_deadline_, next_report_));
      for (std::uint64_t rest = ended & busy_; rest != 0; rest &= rest - 1) {
        retire(std::countr_zero(rest), clock_ - 1);
      }
    }
    settle();
    report_progress();
    tally_.lane_steps += clock_ * lanes;
    return tally_;
  }

 private:
  using Word = WordOf<T>;
  using Real = Simd<T>;
  using LaneTrial = Trial<Motion, Observer, T, Real>;
  using Packed = typename LaneTrial::template State<Real>;
  using Narrow = typename LaneTrial::template State<T>;

  static constexpr int width = parts_in<Real, T>;
  /// Interleaving vectors makes scalar code no faster, and doubles its time to compile.
  static constexpr int vectors = width == 1 ? 1 : LaneTrial::simd_vectors;
  static constexpr int lanes = vectors * width;
  using Vectors = std::array<Packed, vectors>;
  static constexpr std::int64_t steps_between_reports = 1 << 12;
  static constexpr std::int64_t no_deadline = std::numeric_limits<std::int64_t>::max();

  /// Which start a lane holds.
  struct LaneTask {
    std::int64_t index;
    typename LaneTrial::Energies energies;
  };

  /// Steps every lane until some have their event or the clock reaches `until`. Returns a bit for
  /// each lane that had its event.
  CHAOSMAP_NOINLINE std::uint64_t advance(std::int64_t until) {
    std::uint64_t happened = 0;
    std::int64_t clock = clock_;
    do {
      happened = step(at(clock), at(clock + 1));
    } while (++clock < until && happened == 0);
    clock_ = clock;
    return happened;
  }

  CHAOSMAP_INLINE std::uint64_t step(const Vectors& __restrict now,
                                     Vectors& __restrict next) const {
    trial_.step(now, next);
    std::uint64_t happened = 0;
    CHAOSMAP_UNROLL
    for (int i = 0; i < vectors; ++i) {
      happened |= lane_bits(trial_.happened(now[i], next[i])) << (i * width);
    }
    return happened;
  }

  /// The states at the present step or the one before. The two buffers alternate, so that no step
  /// has to copy one.
  CHAOSMAP_INLINE Vectors& at(std::int64_t clock) { return states_[clock & 1]; }

  /// Retires the trials that have taken all their whole steps.
  void retire_overdue() {
    for (int lane = 0; lane < lanes; ++lane) {
      if (deadline_[lane] == clock_) retire(lane, clock_);
    }
    next_deadline_ = *std::min_element(deadline_.begin(), deadline_.end());
  }

  /// Sets a trial aside as it was at `clock`, until there are enough to settle in all lanes.
  void retire(int lane, std::int64_t clock) {
    const auto steps = static_cast<std::int32_t>(trial_.whole_steps() - (deadline_[lane] - clock));
    const int slot = retired_.count++;
    set_lane<Word>(retired_.state, slot,
                   get_lane<Word, Narrow>(at(clock)[lane / width], lane % width));
    set_lane<Word>(retired_.last_length, slot, trial_.next_length(steps));
    retired_.steps[slot] = steps;
    retired_.tasks[slot] = tasks_[lane];
    refill(lane);
    if (retired_.count == width) settle();
  }

  CHAOSMAP_NOINLINE void settle() {
    if (retired_.count == 0) return;
    const auto endings = trial_.settle(retired_.state, retired_.last_length);
    for (int slot = 0; slot < retired_.count; ++slot) {
      const auto ending = get_lane<Word, typename LaneTrial::template Ending<T>>(endings, slot);
      const LaneTask& task = retired_.tasks[slot];
      record(task.index, trial_.judge(ending, retired_.steps[slot], task.energies));
    }
    retired_.count = 0;
    tally_.lane_steps += width;
  }

  CHAOSMAP_NOINLINE void refill(int lane) {
    while (has_work()) {
      const std::int64_t index = run_.next++;
      const auto release = trial_.release(batch_.starts, index);
      if (release.ruled_out) {
        record(index, LaneTrial::never());
        continue;
      }
      put(lane, release.state);
      tasks_[lane] = {index, release.energies};
      deadline_[lane] = clock_ + trial_.whole_steps();
      next_deadline_ = std::min(next_deadline_, deadline_[lane]);
      busy_ |= std::uint64_t{1} << lane;
      return;
    }
    put(lane, trial_.idle());
    deadline_[lane] = no_deadline;
    busy_ &= ~(std::uint64_t{1} << lane);
  }

  CHAOSMAP_INLINE void put(int lane, const Narrow& state) {
    set_lane<Word>(at(clock_)[lane / width], lane % width, state);
    // Both buffers get the state, since a step does not copy its constants from one to the other.
    set_lane<Word>(at(clock_ + 1)[lane / width], lane % width, state);
  }

  bool has_work() {
    if (run_.empty()) run_ = queue_.take();
    return !run_.empty();
  }

  CHAOSMAP_INLINE void record(std::int64_t index, const Outcome& outcome) {
    batch_.values.set(index, outcome.value);
    batch_.status[index] = outcome.status;
    tally_ += Tally::of(outcome);
  }

  CHAOSMAP_NOINLINE void report_progress() {
    std::int64_t steps = 0;
    for (const std::int64_t deadline : deadline_) {
      if (deadline != no_deadline) steps += trial_.whole_steps() - (deadline - clock_);
    }
    const double done = static_cast<double>(tally_.starts() + retired_.count) +
                        Progress::rounded(static_cast<double>(steps) / (trial_.whole_steps() + 1));
    progress_.finished.fetch_add((done - reported_) * batch_.worth, std::memory_order_relaxed);
    reported_ = done;
    next_report_ = clock_ + steps_between_reports;
  }

  LaneTrial trial_;
  std::array<Vectors, 2> states_{};
  struct {
    Packed state;
    Real last_length;
    std::array<LaneTask, width> tasks;
    std::array<std::int32_t, width> steps;
    int count;
  } retired_{};

  std::array<LaneTask, lanes> tasks_{};
  std::uint64_t busy_ = 0;

  // All lanes share one clock, which counts steps; no lane needs a counter of its own.
  std::int64_t clock_ = 0;
  std::array<std::int64_t, lanes> deadline_{};
  std::int64_t next_deadline_ = no_deadline;  ///< No lane has an earlier deadline.

  const Batch batch_;
  WorkQueue& queue_;
  WorkQueue::Run run_;
  Progress& progress_;
  Tally tally_;
  double reported_ = 0;
  std::int64_t next_report_ = steps_between_reports;
};

/// One thread's share of a batch, for a system to run with the motion and observer that it chooses.
struct LanesJob {
  const Batch& batch;
  WorkQueue& queue;
  Progress& progress;

  template <template <class, class, class> class Motion, class Observer, class T>
  Tally run(const auto& experiment) const {
    return Lanes<Motion, Observer, T>(experiment, batch, queue, progress).run();
  }
};

CHAOSMAP_END_TARGET

#endif
