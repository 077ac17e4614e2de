#include <cmath>
#include <numbers>

#include "backends/backend_suite.h"
#include "support/reference.h"

namespace chaosmap::test {
namespace {

TEST_P(AnyBackend, SensitivityMatchesTheReference) {
  int rows = 0;
  for (const Row& row : reference("sensitivity.csv")) {
    if (row["epsilon"] < 1e-15) continue;
    ++rows;
    SCOPED_TRACE(row.cells.at("theta"));
    const auto measure = [&](MapKind map) {
      return value({{.map = map,
                     .epsilon = row["epsilon"],
                     .threshold = row["threshold"],
                     .t_max = row["t_max"],
                     .dt = 0.0005,
                     .precision = Precision::f64},
                    {.lagrangian = row.lagrangian()}},
                   row.start());
    };
    // The reference's own accuracy for the time; for the others, what RK4 leaves at this step.
    expect_time(measure(MapKind::divergence), row["divergence"], 1e-4);
    EXPECT_NEAR(measure(MapKind::separation), row["separation"], 1e-5);
    EXPECT_NEAR(measure(MapKind::lyapunov), row["lyapunov"], 1e-5);
  }
  EXPECT_EQ(rows, 16);
}

TEST_P(AnyBackend, IslandsAreRegularForRodsAndChaoticForBobs) {
  // In f64: the second island is so small that f32's rounding can carry a pendulum off it.
  const auto exponents = [&](Model model) {
    const PendulumExperiment experiment{
        {.map = MapKind::lyapunov, .t_max = 300, .dt = 0.004, .precision = Precision::f64},
        {.lagrangian = coefficients_of(model, {.g = 9.8})}};
    return run(experiment, {{2.49, 0.25}, {2.453, -2.7727}, {1.351, 2.979}, {2, 2}}).values;
  };
  const std::vector<double> rods = exponents(Model::rods);
  const std::vector<double> bobs = exponents(Model::point);
  for (int island = 0; island < 3; ++island) {
    EXPECT_LT(rods[island], 0.03);  // Linear growth leaves about ln(t) / t.
    EXPECT_GT(bobs[island], 0.3);
  }
  // Over 300 s chaos makes each run its own sample, and samples scatter by about 0.1. The tangent
  // grows by e^400, so this also shows that it is rescaled.
  EXPECT_NEAR(rods[3], 1.35, 0.3);
}

TEST_P(AnyBackend, TwinsThatDriftWithoutForcesPartAtTheKnownRate) {
  // Weightless arms in line spin rigidly: twins stay epsilon apart, and a tangent's angles grow.
  PendulumExperiment experiment{{.map = MapKind::separation,
                                 .epsilon = 0.25,
                                 .t_max = 7.0005,
                                 .dt = 0.001,
                                 .precision = Precision::f64},
                                {.lagrangian = coefficients_of(Model::rods, {.l2 = 0.3, .g = 0})}};
  const PhasePoint start{3, 3, 2, 2};  // They cross pi at different times, which must not show.
  EXPECT_NEAR(value(experiment, start), std::log10(std::numbers::sqrt2 * 2 * std::sin(0.125)),
              1e-10);
  experiment.map = MapKind::divergence;
  EXPECT_EQ(run(experiment, {start}).status[0], Status::not_yet);
  experiment.map = MapKind::lyapunov;
  EXPECT_NEAR(value(experiment, start),
              std::log(std::hypot(1 + 7.0005, 1) / std::numbers::sqrt2) / 7.0005, 1e-10);
}

TEST_P(AnyBackend, DivergenceIsWhenTheSeparationReachesTheThreshold) {
  PendulumExperiment experiment{
      {.map = MapKind::divergence, .threshold = 0.5, .precision = Precision::f64}, {}};
  const PhasePoint start{2, 2.5};
  experiment.t_max = value(experiment, start);
  experiment.map = MapKind::separation;
  EXPECT_NEAR(value(experiment, start), std::log10(0.5), 1e-9);
}

TEST_P(AnyBackend, TheEnergyErrorFallsWithTheStepAndFailsPastATenth) {
  const auto error = [&](double dt) {
    return value(
        {{.map = MapKind::energy_error, .t_max = 3, .dt = dt, .precision = Precision::f64}},
        {2, 2.5});
  };
  EXPECT_LT(error(0.01), 5e-5);
  EXPECT_NEAR(std::log2(error(0.002) / error(0.001)), 4.5,
              0.7);  // RK4 loses energy at order 4 or 5.
  EXPECT_TRUE(std::isnan(error(0.25)));
}

TEST_P(AnyBackend, NoMapHidesABlowUp) {
  for (const std::string kind : {"divergence", "separation", "lyapunov", "energy-error"}) {
    EXPECT_GT(map("size=6 l1=0.02 l2=0.02 dt=0.1 t-max=3 threshold=1e9 map=" + kind).tally.failed,
              30)
        << kind;
    EXPECT_EQ(map("size=6 g=0 t-max=1 map=" + kind).tally.failed, 0) << kind;
  }
}

}  // namespace
}  // namespace chaosmap::test
