#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <thread>

#include "backends/backend_suite.h"
#include "support/reference.h"

namespace chaosmap::test {
namespace {

using std::numbers::pi;

PendulumExperiment experiment_of(const Row& row, double dt, Precision precision) {
  const std::map<std::string, FlipRule> rules{{"either", FlipRule::either},
                                              {"upper", FlipRule::upper},
                                              {"lower", FlipRule::lower},
                                              {"elbow", FlipRule::elbow}};
  return {{.t_max = row["t_max"], .dt = dt, .precision = precision},
          {.flip = rules.at(row.cells.at("flip")), .lagrangian = row.lagrangian()}};
}

TEST_P(AnyBackend, FlipTimesMatchTheReference) {
  const std::vector<Row> rows = reference("flip_times.csv");
  ASSERT_EQ(rows.size(), 80);
  for (const Row& row : rows) {
    SCOPED_TRACE(row.cells.at("theta"));
    // At dt = 0.01 the most sensitive row is off by 2.5e-4, and RK4 divides that by 20^4 and 2^4.
    // In f32, that row magnifies the rounding to about as much again.
    expect_time(value(experiment_of(row, 0.0005, Precision::f64), row.start()), row["flip_time"],
                1e-8);
    expect_time(value(experiment_of(row, 0.005, Precision::f32), row.start()), row["flip_time"],
                2e-4);
  }
}

TEST_P(AnyBackend, FlipTimesConvergeAtTheFourthOrder) {
  // Only if the flip is located inside its step as accurately as the steps are taken.
  // The worst row, because in some the fourth-order term all but cancels and the fifth shows.
  const auto error = [&](double dt) {
    double worst = 0;
    for (const Row& row : reference("flip_times.csv")) {
      if (std::isinf(row["flip_time"])) continue;
      const double time = value(experiment_of(row, dt, Precision::f64), row.start());
      worst = std::max(worst, std::abs(time - row["flip_time"]));
    }
    return worst;
  };
  EXPECT_NEAR(std::log2(error(0.004) / error(0.002)), 4, 0.2);
}

TEST_P(AnyBackend, AWeightlessRigidSpinFlipsOnTime) {
  // Arms in line stay in line, and reach pi after (pi - theta) / rate.
  const PendulumExperiment experiment{{.dt = 0.001, .precision = Precision::f64},
                                      {.lagrangian = coefficients_of(Model::rods, {.g = 0})}};
  EXPECT_NEAR(value(experiment, {1, 1, 2, 2}), (pi - 1) / 2, 1e-11);
  EXPECT_NEAR(value(experiment, {1, 1, -2, -2}), (pi + 1) / 2, 1e-11);
  EXPECT_NEAR(value(experiment, {1 + 6 * pi, 1 - 4 * pi, 2, 2}), (pi - 1) / 2, 1e-11);
  EXPECT_NEAR(value(experiment, {pi, pi, 2, 2}), pi, 1e-11);  // A whole turn, either way.
  EXPECT_NEAR(value(experiment, {pi, pi, -2, -2}), pi, 1e-11);
}

TEST_P(AnyBackend, LeavingUprightIsNoFlip) {
  // On a square grid, the lower arm starts upright all along two diagonals. The first of them to
  // swing back over the top takes 0.146 s.
  for (const std::string precision : {"f32", "f64"}) {
    constexpr int side = 60;
    const Map flips = map("size=60 t-max=0.14 precision=" + precision);
    for (int row = 0; row < side; ++row) {
      EXPECT_EQ(flips.values[row * side + (row + side / 2) % side], INFINITY) << row;
    }
    EXPECT_EQ(flips.tally.failed, 0);
  }
}

TEST_P(AnyBackend, UprightStaysExactInAWideWindow) {
  for (const double value : map("size=100 x-range=0:20pi y-range=-20pi:0 t-max=0.02").values) {
    EXPECT_EQ(value, INFINITY);
  }
}

TEST_P(AnyBackend, UnfoldingTheElbowIsNoFlip) {
  const PendulumExperiment experiment{
      {.t_max = 0.2},
      {.flip = FlipRule::elbow, .lagrangian = coefficients_of(Model::point, {.l2 = 0.7})}};
  std::vector<PhasePoint> folded;
  for (int i = -30; i <= 30; ++i) folded.push_back({0.1 * i, 0.1 * i + pi});
  EXPECT_EQ(run(experiment, folded).tally.measured, 0);
}

TEST_P(AnyBackend, NothingLaterThanTMaxIsReported) {
  const Row row = reference("flip_times.csv").at(0);  // It flips at 1.37428 s.
  PendulumExperiment experiment = experiment_of(row, 0.01, Precision::f32);
  experiment.t_max = 1.3742;
  EXPECT_EQ(value(experiment, row.start()), INFINITY);
  experiment.t_max = 1.3744;
  EXPECT_NEAR(value(experiment, row.start()), row["flip_time"], 2e-5);
  EXPECT_LE(run({{.t_max = 0.004}}, {{3.14, 3.14, 1, 1}}).values[0],
            0.004);  // Shorter than a step.
}

TEST_P(AnyBackend, TheShareThatCanNeverFlipIsThePublishedOne) {
  // The areas of 2 cos(theta) + cos(theta2) > 1 and 3 cos(theta) + cos(theta2) > 2. Counting
  // samples is off by far less than their perimeter, 1% of the square.
  EXPECT_NEAR(map("size=300 t-max=0.01").tally.never / 90000.0, 0.3064, 0.001);
  EXPECT_NEAR(map("size=300 t-max=0.01 model=rods y=theta2").tally.never / 90000.0, 0.2439, 0.001);
}

TEST_P(AnyBackend, TheEnergyBoundChangesNoBit) {
  // A heavy upper bob, and then a long lower arm, make each arm in turn the easier one to raise.
  for (const std::string pendulum : {"m1=2", "model=rods l2=4 beta=1"}) {
    for (const std::string rule : {"either", "upper", "lower", "elbow"}) {
      MapPlan plan = plan_of("size=15 center=0.1,0.2 t-max=6 " + pendulum + " flip=" + rule);
      const Map bounded = map_of(plan, backend());
      plan.experiment.use_energy_bound = false;
      const Map full = map_of(plan, backend());
      EXPECT_TRUE(same_bits(bounded.values, full.values)) << pendulum << ' ' << rule;
      EXPECT_GT(bounded.tally.never, 0);
      EXPECT_EQ(full.tally.never, 0);
    }
  }
}

TEST_P(AnyBackend, TheMirrorChangesNoBit) {
  for (const std::string settings :
       {"size=16", "size=13x9 y=theta2 flip=elbow precision=f64", "size=1x2 span=3", "size=7x1",
        "size=11 dt=0.3", "size=6 map=lyapunov", "size=6 map=energy-error"}) {
    MapPlan plan = plan_of("t-max=6 " + settings);
    ASSERT_TRUE(plan.mirrored);
    const Map mirrored = map_of(plan, backend());
    plan.mirrored = false;
    const Map full = map_of(plan, backend());
    EXPECT_TRUE(same_bits(mirrored.values, full.values)) << settings;
    EXPECT_EQ(mirrored.status, full.status);
    EXPECT_EQ(mirrored.tally.drifted, full.tally.drifted);
  }
}

TEST_P(AnyBackend, AnOffCentreMapIsTheRightWayRound) {
  // Put the first reference start at the centre of the top right pixel.
  const Row row = reference("flip_times.csv").at(0);
  ASSERT_EQ(row["theta"], 1.657);
  ASSERT_EQ(row["phi"], 2.909);
  const auto expect_top_right = [&](const std::string& view) {
    const std::vector<double> values = map("size=3x2 t-max=2 " + view).values;
    for (int i = 0; i < 6; ++i) {
      EXPECT_EQ(std::abs(values[i] - row["flip_time"]) < 1e-4, i == 2) << view << ": " << i;
    }
  };
  expect_top_right("x-range=1.157:1.757 y-range=2.609:3.009");
  expect_top_right("center=1.457,2.809 span=0.6");
  expect_top_right("y=theta2 center=1.457,4.466 span=0.6");
  expect_top_right("x=phi y=theta center=2.709,1.557 span=0.6");
}

TEST_P(AnyBackend, AStepThatIsTooLongFailsLoudly) {
  const Map flips = map("size=12 l1=0.02 l2=0.02 dt=0.05 t-max=3");
  EXPECT_GT(flips.tally.failed, 144 / 3);
  EXPECT_GE(flips.tally.drifted, flips.tally.failed);
  for (std::size_t i = 0; i < flips.values.size(); ++i) {
    EXPECT_EQ(std::bit_cast<std::uint64_t>(flips.values[i]) == 0x7ff8000000000000,
              flips.status[i] == Status::failed);
  }
}

TEST_P(AnyBackend, ASpinTooFastForTheStepFailsThoughItKeepsItsEnergy) {
  const PendulumExperiment experiment{{.dt = 0.05},
                                      {.lagrangian = coefficients_of(Model::point, {.g = 0})}};
  EXPECT_EQ(run(experiment, {{1, 1, 50, 50}}).tally.failed, 1);
}

TEST_P(AnyBackend, ProgressMovesLongBeforeAPendulumEnds) {
  const PhasePoint start{.theta = 0.1, .theta2 = 0.1};
  double value = 0;
  Status status{};
  Progress progress;
  const std::jthread watcher([&] {
    while (progress.finished == 0) std::this_thread::yield();
    progress.cancelled = true;
  });
  const PendulumKernels kernels(on_phase_points({}));
  backend().run({kernels,
                 {.t_max = 1e7, .use_energy_bound = false},
                 PhasePoints({start}).starts(),
                 std::span(&value, 1),
                 {&status, 1}},
                progress);
  EXPECT_GT(progress.finished, 0);
  EXPECT_LT(progress.finished, 1);
}

TEST_P(AnyBackend, WithNoGravityAndNoMotionNothingFails) {
  MapPlan plan = plan_of("size=8 g=0 t-max=1");
  EXPECT_EQ(map_of(plan, backend()).tally.never, 64);
  plan.experiment.use_energy_bound = false;
  EXPECT_EQ(map_of(plan, backend()).tally.not_yet, 64);
}

}  // namespace
}  // namespace chaosmap::test
