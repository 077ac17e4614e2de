// One thread's share of a batch, in SIMD lanes, for a system that is written in C++.
#if defined(CHAOSMAP_CPU_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_CPU_LANES_INL_H
#undef CHAOSMAP_CPU_LANES_INL_H
#else
#define CHAOSMAP_CPU_LANES_INL_H
#endif

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "backend.h"
#include "cpu/pack-inl.h"
#include "cpu/scheduler-inl.h"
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
class Lanes : public Scheduler<Lanes<Motion, Observer, T>> {
  using Base = Scheduler<Lanes>;
  friend Base;

 public:
  Lanes(const auto& experiment, const Batch& batch, WorkQueue& queue, Progress& progress)
      : Base(batch, queue, progress), trial_(experiment) {}

 private:
  using Base::batch_;
  using Base::clock_;
  using Base::has_work;
  using Base::record;
  using Base::take_start;
  using Base::tally_;

  using Word = WordOf<T>;
  using Real = Simd<T>;
  using LaneTrial = Trial<Motion, Observer, T, Real>;
  using Packed = typename LaneTrial::template State<Real>;
  using Narrow = typename LaneTrial::template State<T>;

  static constexpr int width = parts_in<Real, T>;
  /// Interleaving vectors makes scalar code no faster, and doubles its time to compile.
  static constexpr int vectors = width == 1 ? 1 : LaneTrial::simd_vectors;
  using Vectors = std::array<Packed, vectors>;

  /// Which start a lane holds.
  struct LaneTask {
    std::int64_t index;
    typename LaneTrial::Energies energies;
  };

  static constexpr int lanes() { return vectors * width; }
  int waiting() const { return retired_.count; }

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

  void set_aside(int lane, std::int64_t clock, std::int32_t steps) {
    const int slot = retired_.count++;
    set_lane<Word>(retired_.state, slot,
                   get_lane<Word, Narrow>(at(clock)[lane / width], lane % width));
    set_lane<Word>(retired_.last_length, slot, trial_.next_length(steps));
    retired_.steps[slot] = steps;
    retired_.tasks[slot] = tasks_[lane];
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

  CHAOSMAP_INLINE bool load(int lane) {
    while (has_work()) {
      const std::int64_t index = take_start();
      const auto release = trial_.release(batch_.starts, index);
      if (release.status != Status::not_computed) {
        record(index, Outcome::at_release(release.status));
        continue;
      }
      put(lane, release.state);
      tasks_[lane] = {index, release.energies};
      return true;
    }
    put(lane, trial_.idle());
    return false;
  }

  CHAOSMAP_INLINE void put(int lane, const Narrow& state) {
    set_lane<Word>(at(clock_)[lane / width], lane % width, state);
    // Both buffers get the state, since a step does not copy its constants from one to the other.
    set_lane<Word>(at(clock_ + 1)[lane / width], lane % width, state);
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
  std::array<LaneTask, lanes()> tasks_{};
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
