// The benchmark's logic. Nothing here depends on how long anything takes.

#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>

#include "features/bench/equal_bits.h"
#include "features/bench/host.h"
#include "support/gpu.h"
#include "support/maps.h"
#include "support/scratch.h"
#include "systems/double_pendulum/baselines/baselines.h"

namespace chaosmap::bench {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Right but for the last bit of one Lyapunov exponent in f64.
class SlightlyWrong final : public Backend {
 public:
  Tally run(const Batch& batch, Progress& progress) override {
    const Tally tally = test::fastest_cpu().run(batch, progress);
    if (batch.experiment.map == MapKind::lyapunov && batch.experiment.precision == Precision::f64) {
      batch.values.set(5, std::nextafter(batch.values[5], 0.0));
    }
    return tally;
  }
  std::string description() const override { return "wrong"; }
};

TEST(Bench, NoticesOneWrongBit) {
  Progress progress;
  SlightlyWrong wrong;
  Backend& right = test::fastest_cpu();
  EXPECT_THAT(compare_bits(std::vector{&right, &right}, 4, progress).differences, IsEmpty());
  EXPECT_THAT(compare_bits(std::vector<Backend*>{&right, &wrong}, 4, progress).differences,
              testing::ElementsAre(HasSubstr("lyapunov map of side 4 in f64 by rk4"),
                                   HasSubstr("lyapunov map of side 4 in f64 by rk8")));
}

/// The textbook shares no arithmetic with us, so this checks each against the other.
void expect_the_same_work(Backend& textbook) {
  for (const MapKind map : {MapKind::flip, MapKind::energy_error}) {
    MapPlan plan = workload(map, Precision::f32, 18);
    plan.experiment.t_max = 2.5;  // Before chaos parts the two.
    const test::Map ours = test::map_of(plan);
    test::Map theirs{ours.values, ours.status};
    std::ranges::fill(theirs.values, NAN);
    Progress progress;
    const Tally tally = textbook.run(
        {plan.system->kernels(), plan.experiment, plan.starts(), theirs.values, theirs.status},
        progress);

    EXPECT_EQ(theirs.status, ours.status);
    EXPECT_NEAR(tally.steps, ours.tally.steps, 5);  // A flip may fall either side of a step's end.
    for (std::size_t i = 0; i < ours.values.size(); ++i) {
      // It interpolates a flip along a straight line, which is good to a fifth of a step.
      if (std::isfinite(ours.values[i])) {
        EXPECT_NEAR(theirs.values[i], ours.values[i], map == MapKind::flip ? 2e-3 : 1e-4) << i;
      }
    }
  }
}

TEST(Textbook, DoesTheSameWorkOnTheCpu) { expect_the_same_work(*make_textbook_cpu()); }

TEST(Textbook, DoesTheSameWorkWithCuda) {
  Gpu gpu;
  test::find_gpu(gpu);
  if (IsSkipped() || HasFailure()) return;
  expect_the_same_work(*make_textbook_cuda<false>(gpu));
  expect_the_same_work(*make_textbook_cuda<true>(gpu));
}

TEST(Bench, AStepStaysWithinItsBudgetOfMultiplies) {
  EXPECT_LE(multiplies_per_step(MapKind::flip), 112);
  // Four stages of 14, 28 to turn the arms, and 8 for their rates.
  EXPECT_EQ(multiplies_per_step(MapKind::energy_error), 92);
}

TEST(Bench, TheMedianShrugsOffAnOutlier) {
  EXPECT_EQ(Sample::of({3, 100, 1}).median, 3);
  EXPECT_EQ(Sample::of({4, 2, 100, 1}).median, 3);
  EXPECT_EQ(Sample::of({4, 2, 5}).spread(), 0.75);
}

Report report_with_speedups(const std::vector<double>& speedups, const std::string& gpu_name) {
  Report report{.gpu = Gpu{.name = gpu_name}};
  int side = 8;
  for (const double speedup : speedups) {
    const Sample second{1, 1, 1};
    const Row cpu{
        .processor = "cpu", .side = side *= 2, .kernel_seconds = second, .total_seconds = second};
    Row gpu = cpu;
    gpu.processor = "cuda";
    gpu.speedup = speedup;
    report.size_sweep.push_back({cpu, gpu});
  }
  return report;
}

Row sound_row() {
  return {.processor = "cpu",
          .program = "ours",
          .side = 64,
          .steps = 1,
          .lanes_full = 0.99,
          .kernel_seconds = {1, 1, 1},
          .total_seconds = {1, 0.9, 1.1},
          .speedup = 1.9,
          .peak = 1,
          .share_of_peak = 0.7,
          .most_speedup = 2.2,
          .needs_full_lanes = true};
}

TEST(Bench, FlagsEachFigureThatIsNoisyOrImpossible) {
  const auto expect_doubt = [](const std::string& words, const auto& spoil) {
    Report report{.ladders = {{sound_row(), sound_row()}}};
    EXPECT_THAT(report.warnings(), IsEmpty());
    EXPECT_THAT(table_of(report), Not(HasSubstr("DO NOT QUOTE")));
    spoil(report.ladders[0][0]);
    EXPECT_THAT(report.warnings(), testing::ElementsAre(HasSubstr(words)));
    EXPECT_THAT(table_of(report), testing::AllOf(HasSubstr("DO NOT QUOTE"), HasSubstr(words)));
    EXPECT_THAT(json_of(report),
                testing::AllOf(HasSubstr(words), HasSubstr("over a figure that is in doubt")));
  };
  expect_doubt("impossible: 155% of the FMA peak", [](Row& row) { row.share_of_peak = 1.55; });
  expect_doubt("impossible: 3 times as fast", [](Row& row) { row.speedup = 3; });
  expect_doubt("busy machine", [](Row& row) { row.cpu_share = 0.5; });
  expect_doubt("noisy", [](Row& row) { row.total_seconds.most = 2; });
  expect_doubt("lanes were 82% full", [](Row& row) { row.lanes_full = 0.82; });
  expect_doubt("noisy", [](Row& row) {
    row.is_small_on_purpose = true;
    row.lanes_full = 0.5;
    row.total_seconds.most = 2;
  });
  const Report report{.picture = {.encode_seconds = {1, 1, 2}}};
  EXPECT_THAT(report.warnings(), testing::ElementsAre(HasSubstr("encoding a PNG: noisy")));
}

TEST(Bench, FillsTheLanesHoweverSlowTheMachineSeems) {
  Progress progress;
  for (const InstructionSet& set : instruction_sets()) {
    CpuBackend backend(set, 1);
    const int side = fitting_side(MapKind::flip, Precision::f32, backend, 0, 4096, true, progress);
    EXPECT_GE(
        test::map_of(workload(MapKind::flip, Precision::f32, side), backend).tally.lanes_full(),
        least_lanes_full)
        << set.name;
  }
}

TEST(Bench, WritesEachKindOfFileFromReadyValues) {
  const test::Scratch folder;
  Progress progress;
  const std::vector outputs = time_outputs(40, test::fastest_cpu(), 2, 1, folder.path(), progress);
  ASSERT_EQ(outputs.size(), 3);
  EXPECT_EQ(outputs[1].format, "npy");
  EXPECT_EQ(outputs[1].bytes, 128 + 4 * 40 * 40);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Bench, TheGpuOvertakesWhereItStaysAhead) {
  EXPECT_EQ(report_with_speedups({0.5, 1.1, 0.9, 2, 8}, "real").crossover(), 128);
  EXPECT_EQ(report_with_speedups({2, 0.5}, "real").crossover(), std::nullopt);
  EXPECT_THAT(table_of(report_with_speedups({0.5, 2}, "real")), HasSubstr("from 32 x 32 on"));
  EXPECT_THAT(table_of(report_with_speedups({0.5, 2}, "simulated")),
              testing::AllOf(HasSubstr("meaningless"), Not(HasSubstr("overtake"))));
}

}  // namespace
}  // namespace chaosmap::bench
