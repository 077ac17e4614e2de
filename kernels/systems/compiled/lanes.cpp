// A compiled trial on one thread of the CPU.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "cpu/lane_array.h"
#include "cpu/routine.h"
#include "cpu/scheduler-inl.h"
#include "integrate/starts-inl.h"
#include "systems/compiled/kernels.h"

namespace chaosmap {

struct TrialRoutines {
  /// Only `step` runs often enough to repay the compiling of several vectors.
  TrialRoutines(const tape::CompiledTrial& trial, Isa isa, int lanes)
      : release(make_routine(trial.release, isa, 1)),
        step(make_routine(trial.step, isa, lanes)),
        settle(make_routine(trial.settle, isa, 1)),
        judge(make_routine(trial.judge, isa, 1)) {}

  std::unique_ptr<const Routine> release, step, settle, judge;
};

namespace {

/// A routine, and one thread's areas for it.
template <class Word>
struct Frame {
  Frame(const tape::Program& program, const Routine& its_routine)
      : routine(its_routine),
        lanes(routine.lanes()),
        // `repeat` writes outputs here too.
        inputs(std::max(program.inputs, program.outputs), lanes),
        parameters(program.parameters, lanes),
        outputs(program.outputs, lanes),
        scratch(routine.scratch_words(), lanes) {}

  void run() { routine.run(inputs.data(), parameters.data(), outputs.data(), scratch.data()); }

  const Routine& routine;
  int lanes;
  LaneArray<Word> inputs, parameters, outputs, scratch;
};

/// Some consecutive slots of one lane.
template <class Word>
struct Column {
  LaneArray<Word>& array;
  int lane;
  int first = 0;
};

template <class Word>
Column(LaneArray<Word>&, int, int = 0) -> Column<Word>;  // Clang 16 cannot deduce this.

template <class From, class To>
void copy_words(int count, Column<From> from, Column<To> to) {
  for (int i = 0; i < count; ++i) {
    to.array(to.first + i, to.lane) = static_cast<To>(from.array(from.first + i, from.lane));
  }
}

Status status_numbered(double number) { return static_cast<Status>(static_cast<int>(number)); }

/// A long step is reported more often, so that a large system too stops soon when it is cancelled.
std::int64_t steps_between_reports(const tape::Program& step) {
  std::int64_t operations = 1;
  for (const std::int32_t block : step.order) operations += std::ssize(step.blocks[block]);
  return std::clamp<std::int64_t>((1 << 22) / operations, 1, 1 << 12);
}

template <class Word>
class CompiledLanes : public physics::Scheduler<CompiledLanes<Word>> {
  using Scheduler = physics::Scheduler<CompiledLanes>;
  friend Scheduler;

 public:
  CompiledLanes(const tape::CompiledTrial& trial, const TrialRoutines& routines, const Batch& batch,
                WorkQueue& queue, Progress& progress)
      : Scheduler(batch, queue, progress, steps_between_reports(trial.step)),
        trial_(trial),
        release_(trial.release, *routines.release),
        step_(trial.step, *routines.step),
        settle_(trial.settle, *routines.settle),
        judge_(trial.judge, *routines.judge),
        baselines_(trial.baseline_words(), step_.lanes),
        retired_baselines_(trial.baseline_words(), settle_.lanes) {}

 private:
  using Scheduler::batch_;
  using Scheduler::busy_;
  using Scheduler::clock_;
  using Scheduler::has_work;
  using Scheduler::record;
  using Scheduler::schedule_;
  using Scheduler::take_start;
  using Scheduler::tally_;

  template <class Item>
  using PerLane = std::array<Item, Routine::max_lanes>;

  int lanes() const { return step_.lanes; }
  int waiting() const { return retired_.count; }

  /// The states at the present step or the one before.
  LaneArray<Word>& at(std::int64_t clock) { return clock % 2 == 0 ? step_.inputs : step_.outputs; }

  std::uint64_t advance(std::int64_t until) {
    const auto [runs, stopped] =
        step_.routine.repeat(at(clock_).data(), step_.parameters.data(), at(clock_ + 1).data(),
                             step_.scratch.data(), until - clock_, busy_);
    clock_ += runs;
    return stopped;
  }

  /// Releases the next starts together. Returns false if there are none.
  bool release() {
    released_.next = released_.count = 0;
    while (released_.count < release_.lanes && has_work()) {
      const int lane = released_.count++;
      released_.indices[lane] = take_start();
      int slot = 0;
      for (const std::int32_t quantity : trial_.quantities) {
        const Wide value = physics::read_quantity(batch_.starts, released_.indices[lane], quantity);
        release_.inputs(slot++, lane) = value.hi;
        release_.inputs(slot++, lane) = value.lo;
      }
    }
    if (released_.count > 0) release_.run();
    return released_.count > 0;
  }

  /// A lane for which there is no start keeps its old state, and `advance` pays it no heed.
  bool load(int lane) {
    const int state = trial_.state_words();
    const int parameters = trial_.parameter_words();
    const int baseline = trial_.baseline_words();
    LaneArray<double>& starts = release_.outputs;
    while (released_.next < released_.count || release()) {
      const int start = released_.next++;
      const Status status = status_numbered(starts(state + parameters + baseline, start));
      if (status != Status::not_computed) {
        record(released_.indices[start], Outcome::at_release(status));
        continue;
      }
      copy_words(state, Column{starts, start}, Column{at(clock_), lane});
      copy_words(parameters, Column{starts, start, state}, Column{step_.parameters, lane});
      copy_words(baseline, Column{starts, start, state + parameters}, Column{baselines_, lane});
      indices_[lane] = released_.indices[start];
      return true;
    }
    return false;
  }

  void set_aside(int lane, std::int64_t clock, std::int32_t steps) {
    const int place = retired_.count++;
    copy_words(trial_.state_words(), Column{at(clock), lane}, Column{settle_.inputs, place});
    settle_.inputs(trial_.state_words(), place) =
        static_cast<Word>(steps < schedule_.whole_steps ? 1 : schedule_.last_step);
    copy_words(trial_.parameter_words(), Column{step_.parameters, lane},
               Column{settle_.parameters, place});
    copy_words(trial_.baseline_words(), Column{baselines_, lane},
               Column{retired_baselines_, place});
    retired_.indices[place] = indices_[lane];
    retired_.steps[place] = steps;
    if (retired_.count == settle_.lanes) settle();
  }

  void settle() {
    if (retired_.count == 0) return;
    settle_.run();
    for (int first = 0; first < retired_.count; first += judge_.lanes) {
      judge(first, std::min(judge_.lanes, retired_.count - first));
    }
    retired_.count = 0;
    tally_.lane_steps += settle_.lanes;
  }

  /// A vector holds fewer words of f64 than of f32, so the settled trials may be judged in parts.
  void judge(int first, int count) {
    const int ending = trial_.settle.outputs;
    for (int lane = 0; lane < count; ++lane) {
      copy_words(ending, Column{settle_.outputs, first + lane}, Column{judge_.inputs, lane});
      judge_.inputs(ending, lane) = retired_.steps[first + lane];
      copy_words(trial_.baseline_words(), Column{retired_baselines_, first + lane},
                 Column{judge_.parameters, lane});
    }
    judge_.run();
    for (int lane = 0; lane < count; ++lane) {
      const std::int64_t index = retired_.indices[first + lane];
      const Status status = status_numbered(judge_.outputs(1, lane));
      const auto value = static_cast<Word>(judge_.outputs(0, lane));
      record(index, {.value = status == Status::failed ? NAN : value,
                     .status = status,
                     .drifted = judge_.outputs(2, lane) != 0,
                     .steps = retired_.steps[first + lane] + 1});
      const std::int32_t channels = batch_.experiment.channels();
      for (std::int32_t i = 1; i < channels && status != Status::failed; ++i) {
        batch_.values.set(index * channels + i, static_cast<Word>(judge_.outputs(2 + i, lane)));
      }
    }
  }

  const tape::CompiledTrial& trial_;
  Frame<double> release_;
  Frame<Word> step_, settle_;
  Frame<double> judge_;
  LaneArray<double> baselines_, retired_baselines_;

  /// The starts in the outputs of `release_`, of which those before `next` have been taken.
  struct {
    PerLane<std::int64_t> indices;
    int next, count;
  } released_{};
  PerLane<std::int64_t> indices_{};
  /// The trials in the inputs of `settle_`.
  struct {
    PerLane<std::int64_t> indices;
    PerLane<std::int32_t> steps;
    int count;
  } retired_{};
};

}  // namespace

Tally CompiledKernels::run_lanes(Isa isa, const Batch& batch, WorkQueue& queue,
                                 Progress& progress) const {
  const std::shared_ptr<const tape::CompiledTrial> programs = trial(batch.experiment);
  const int lanes = batch.starts.count == 1 ? 1 : 0;
  const std::shared_ptr<const TrialRoutines> routines = routines_.get(programs, {isa, lanes}, [&] {
    return std::make_shared<const TrialRoutines>(*programs, isa, lanes);
  });
  if (programs->step.word == tape::Word::f32) {
    return CompiledLanes<float>(*programs, *routines, batch, queue, progress).run();
  }
  return CompiledLanes<double>(*programs, *routines, batch, queue, progress).run();
}

}  // namespace chaosmap
