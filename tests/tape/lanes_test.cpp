// The CPU's driver of compiled trials, on a body that falls at a steady speed: all its results are
// known exactly.

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

#include "cpu/cpu_backend.h"
#include "cpu/instruction_sets.h"
#include "integrate/starts-inl.h"
#include "systems/compiled/kernels.h"
#include "tape/recorder.h"

namespace chaosmap {
namespace {

using tape::Recorded;
using tape::Recorder;

/// Its quantities are a height, one that is not read, and a speed. It lands at height / speed, and
/// cannot with a negative speed. A trial counts as drifted from a height above 20, and as failed
/// from one above 30.
tape::CompiledTrial falling_body(tape::Word word) {
  const Recorded zero(0);
  const Recorded one(1);
  const auto number = [](Status status) { return Recorded(static_cast<double>(status)); };

  Recorder release(tape::Word::f64);
  const std::vector start{release.input(), release.input(), release.input(), release.input()};
  const Recorded height = start[0] + start[1];
  const Recorded speed = start[2] + start[3];
  for (const Recorded& output :
       {height, speed, height, select(speed < zero, number(Status::never), zero)}) {
    release.output(output);
  }

  Recorder step(word);
  const Recorded lower = step.input() - step.parameter(0);
  step.output(lower);
  step.output(lower);

  Recorder settle(word);
  const Recorded share = settle.input() / settle.parameter(0);
  settle.output(select(settle.input() < share, -one, share));

  Recorder judge(tape::Word::f64);
  const Recorded event = judge.input();
  const Recorded first_height = judge.parameter(0);
  judge.output(select(event < zero, Recorded(HUGE_VAL), judge.input() + event));
  judge.output(select(Recorded(30) < first_height, number(Status::failed),
                      select(event < zero, number(Status::not_yet), number(Status::value))));
  judge.output(select(Recorded(20) < first_height, one, zero));

  return {{0, 2}, release.program(), step.program(), settle.program(), judge.program()};
}

class FallingBody final : public CompiledKernels {
 public:
  std::shared_ptr<const tape::CompiledTrial> trial(const Experiment& experiment) const override {
    if (experiment.dt != 1) throw std::invalid_argument("it takes steps of one second");
    return experiment.precision == Precision::f32 ? single_ : double_;
  }

 private:
  std::shared_ptr<const tape::CompiledTrial> single_ =
      std::make_shared<tape::CompiledTrial>(falling_body(tape::Word::f32));
  std::shared_ptr<const tape::CompiledTrial> double_ =
      std::make_shared<tape::CompiledTrial>(falling_body(tape::Word::f64));
};

/// Starts whose heights and speeds make every quotient exact.
struct Drops {
  explicit Drops(std::int64_t count) : values(count), status(count) {
    for (std::int64_t i = 0; i < count; ++i) {
      const double speed = i % 2 == 0 ? 0.5 : 2;
      rows.push_back({i % 7 == 6 ? -speed : speed});
      rows.push_back({static_cast<double>(i * 37 % 128) / 4, 0.25});
    }
  }

  Batch batch(const SystemKernels& kernels, const Experiment& experiment) {
    const Starts starts{fixed, Starts::Table{columns, rows.data()}, std::ssize(values)};
    return {kernels, experiment, starts, values, status};
  }

  Outcome expected(std::int64_t i, double t_max) const {
    const double speed = rows[2 * i].hi;
    const double height = rows[2 * i + 1].hi + rows[2 * i + 1].lo;
    if (speed < 0) return {INFINITY, Status::never};
    const double time = height / speed;
    const auto steps = static_cast<std::int32_t>(std::ceil(std::fmin(time, t_max)));
    if (height > 30) return {NAN, Status::failed, true, steps};
    if (time > t_max) return {INFINITY, Status::not_yet, height > 20, steps};
    return {time, Status::value, height > 20, steps};
  }

  std::vector<Wide> fixed = std::vector<Wide>(3), rows;
  std::vector<std::int32_t> columns{2, 0};
  std::vector<double> values;
  std::vector<Status> status;
};

void expect_exact_drops(Backend& backend, const Experiment& experiment, std::int64_t count) {
  SCOPED_TRACE(testing::Message() << backend.description() << ", " << count << " starts to "
                                  << experiment.t_max << " in " << name_of(experiment.precision));
  static const FallingBody kernels;
  Drops drops(count);
  Progress progress;
  const Tally tally = backend.run(drops.batch(kernels, experiment), progress);

  Tally total;
  for (std::int64_t i = 0; i < count; ++i) {
    const Outcome expected = drops.expected(i, experiment.t_max);
    ASSERT_EQ(drops.status[i], expected.status) << "start " << i;
    ASSERT_TRUE(drops.values[i] == expected.value ||
                (std::isnan(drops.values[i]) && std::isnan(expected.value)))
        << "start " << i << " has " << drops.values[i];
    total += Tally::of(expected);
  }
  const auto counts = [](const Tally& t) {
    return std::vector{t.measured, t.not_yet, t.never, t.failed, t.drifted, t.steps};
  };
  EXPECT_EQ(counts(tally), counts(total));
  EXPECT_GE(tally.lane_steps, tally.steps);
  EXPECT_EQ(progress.finished, static_cast<double>(count));
}

TEST(CompiledLanes, GiveEachStartItsOwnOutcome) {
  for (const InstructionSet& set : instruction_sets()) {
    CpuBackend backend(set, 2);
    for (const Precision precision : {Precision::f32, Precision::f64}) {
      // A lone step, whole steps only, and a short last one.
      for (const double t_max : {1.0, 12.0, 40.25}) {
        for (const std::int64_t count : {1, 7, 1009}) {
          expect_exact_drops(backend, {.t_max = t_max, .dt = 1, .precision = precision}, count);
        }
      }
    }
  }
}

TEST(CompiledLanes, ReportProgressWithinATrialAndStopWhenCancelled) {
  const FallingBody kernels;
  Drops drops(1);
  drops.rows[0] = {0};
  Progress progress;
  std::thread canceller([&] {
    while (progress.finished == 0) std::this_thread::yield();
    progress.cancelled = true;
  });
  CpuBackend backend(instruction_sets().front(), 1);
  const Tally tally = backend.run(drops.batch(kernels, {.t_max = max_steps, .dt = 1}), progress);
  canceller.join();
  EXPECT_EQ(tally.starts(), 0);
  EXPECT_LT(progress.finished, 1);
}

TEST(CompiledLanes, HandACompilersErrorToTheCaller) {
  const FallingBody kernels;
  Drops drops(10);
  Progress progress;
  CpuBackend backend(instruction_sets().front(), 2);
  EXPECT_THROW(backend.run(drops.batch(kernels, {.dt = 2}), progress), std::invalid_argument);
}

TEST(CompiledLanes, ReadEachQuantityOfAMapAsAWholeStartIsRead) {
  const std::vector<Wide> fixed{{1}, {2}, {3}};
  const Axes axes{.x = {.quantity = 2, .center = {0.1}, .width = {3}, .count = 7},
                  .y = {.quantity = 0, .width = {2}, .count = 5, .logarithmic = true}};
  const Starts starts{fixed, Starts::Rectangle{axes, 2, 3, 1}, 14};
  for (std::int64_t index = 0; index < starts.count; ++index) {
    std::vector<Wide> whole(fixed.size());
    physics::read_start(starts, index, whole.data());
    for (std::int32_t quantity = 0; quantity < 3; ++quantity) {
      EXPECT_EQ(physics::read_quantity(starts, index, quantity), whole[quantity]);
    }
  }
}

}  // namespace
}  // namespace chaosmap
