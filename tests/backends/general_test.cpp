// The general kernels: rk8, f64x2, any plane, a drive, friction and tensions.

#include <cmath>
#include <numbers>

#include "backends/backend_suite.h"
#include "support/reference.h"

namespace chaosmap::test {
namespace {

/// A map of one sample, which is the row's start with every digit.
std::string pixel_of(const Row& row) {
  std::string settings = "size=1 center=" + row.cells.at("theta") + "," + row.cells.at("phi");
  for (const std::string name : {"model", "m1", "m2", "l1", "l2", "g", "alpha", "beta", "t_max",
                                 "flip", "epsilon", "threshold"}) {
    if (row.cells.contains(name)) settings += " " + name + "=" + row.cells.at(name);
  }
  return settings + " ";
}

TEST_P(AnyBackend, Rk8FindsTheReferenceFlips) {
  for (const Row& row : reference("flip_times.csv")) {
    SCOPED_TRACE(pixel_of(row));
    // The reference's own accuracy.
    expect_time(map(pixel_of(row) + "integrator=rk8 precision=f64 dt=0.004").values[0],
                row["flip_time"], 1e-9);
  }
}

TEST_P(AnyBackend, Rk8LocatesEventsAsWellAsItSteps) {
  // Without gravity, arms in line spin rigidly, and so flip at a known time.
  const double time =
      map("g=0 alpha=2 size=1 center=1,0 integrator=rk8 precision=f64 dt=0.03").values[0];
  EXPECT_NEAR(time, (std::numbers::pi - 1) / 2, 1e-14);

  const std::string twins = "size=1 center=2,0.5 epsilon=0.01 integrator=rk8 precision=f64 ";
  MapPlan plan = plan_of(twins + "map=separation dt=0.03");
  plan.experiment.t_max = map(twins + "map=divergence dt=0.03").values[0];
  EXPECT_NEAR(map_of(plan, backend()).values[0], 0, 1e-12);
}

TEST_P(AnyBackend, Rk8FindsEventsThatAreUndoneWithinAStep) {
  // Two pixels of the 64 x 64 map. By SciPy's DOP853, the first has its twin over the threshold for
  // only 5 ms, and in the second an arm barely crosses upright.
  const std::string rk8 = "size=1 t-max=5 integrator=rk8 precision=f64 ";
  EXPECT_NEAR(map(rk8 + "map=divergence dt=0.02 center=-61pi/64,49pi/64").values[0], 3.3405, 2e-4);
  EXPECT_NEAR(map(rk8 + "center=-63pi/64,21pi/64").values[0], 0.3006, 2e-4);
}

TEST_P(AnyBackend, TwinsApartBy1eMinus22MatchTheReference) {
  int rows = 0;
  for (const Row& row : reference("sensitivity.csv")) {
    if (row["epsilon"] > 1e-20) continue;
    ++rows;
    const std::string settings = pixel_of(row) + "integrator=rk8 dt=0.004 map=";
    EXPECT_EQ(plan_of(settings + "separation").experiment.precision, Precision::f64x2);
    EXPECT_EQ(map(settings + "divergence").values[0], row["divergence"]);
    // Whatever the step, the roundings of f64x2 add up to about 1e-29, or 1e-7 of this epsilon.
    EXPECT_NEAR(map(settings + "separation").values[0], row["separation"], 1e-7);
    // The reference's own accuracy.
    EXPECT_NEAR(map(settings + "lyapunov precision=f64x2").values[0], row["lyapunov"], 1e-8);
  }
  EXPECT_EQ(rows, 4);
}

TEST_P(AnyBackend, GeneralMapsHaveTheScalarBits) {
  CpuBackend scalar(instruction_sets().back(), 1);
  const std::string shaken = " drive-x=0.03 drive-y=0.1 drive-frequency=7";
  for (const std::string precision :
       {"f32 size=7x5 t-max=6", "f64 size=7x5 t-max=6", "f64x2 size=3 t-max=2.01"}) {
    for (const std::string& kind : std::vector<std::string>{
             "integrator=rk8", "flip=elbow model=tutorial", "flip=lower model=rods" + shaken,
             "flip=fall theta=3 phi=0.1 x=drive-y x-range=0:0.2 y=drive-frequency y-range=1:9",
             "map=divergence threshold=0.001 damping=0.1 integrator=rk8",
             "map=separation theta=2 x=l2 x-range=0.5:2 x-scale=log integrator=rk8",
             "map=lyapunov damping=0.5" + shaken, "map=energy-error integrator=rk8 model=tutorial",
             "map=tension integrator=rk8" + shaken}) {
      const MapPlan plan = plan_of("dt=0.02 precision=" + precision + " " + kind);
      const Map expected = map_of(plan, scalar);
      const Map actual = map_of(plan, backend());
      EXPECT_GT(expected.tally.measured, 0) << precision << " " << kind;
      EXPECT_TRUE(same_bits(actual.values, expected.values)) << precision << " " << kind;
      EXPECT_EQ(actual.status, expected.status);
      EXPECT_EQ(actual.tally.steps, expected.tally.steps);
    }
  }
}

TEST_P(AnyBackend, ARefinedMapHasTheScalarBits) {
  CpuBackend scalar(instruction_sets().back(), 1);
  const MapPlan plan = plan_of("size=5 center=2,1 span=1 t-max=4 refine=on tolerance=1e-11");
  EXPECT_TRUE(same_bits(map_of(plan, backend()).values, map_of(plan, scalar).values));
}

TEST_P(AnyBackend, AFlipIsNamedByItsArmAndDirection) {
  const PendulumExperiment experiment{{.labels_event = true},
                                      {.lagrangian = coefficients_of(Model::point, {.g = 0})}};
  // Arms in line spin rigidly, or nearly so, and the one that is ahead gets there first.
  const std::vector<PhasePoint> starts{
      {3, 2.99, 1, 1}, {-3, -2.99, -1, -1}, {3, 3.001, 1, 1}, {-3, -3.001, -1, -1}, {1, 1}};
  EXPECT_EQ(run(experiment, starts).values, (std::vector<double>{1, 2, 3, 4, INFINITY}));
}

TEST_P(AnyBackend, AFallIsAnArmPassingLevel) {
  const PendulumExperiment experiment{
      {.precision = Precision::f64},
      {.flip = FlipRule::fall, .lagrangian = coefficients_of(Model::point, {.g = 0})}};
  // The first passes upright on its way, which is no fall. The second has fallen already.
  const Map falls = run(experiment, {{3, 3, 1, 1}, {3, 1}, {3, -3}});
  EXPECT_NEAR(falls.values[0], 1.5 * std::numbers::pi - 3, 1e-9);
  EXPECT_EQ(falls.values[1], 0);
  EXPECT_EQ(falls.status[2], Status::not_yet);
}

TEST_P(AnyBackend, ForcedMapsStillCatchABlowUp) {
  for (const std::string kind : {"flip=upper damping=50", "map=lyapunov damping=50",
                                 "map=tension drive-y=0.5 drive-frequency=200",
                                 "map=separation drive-x=0.5 drive-frequency=200"}) {
    const Tally tally = map("size=4 center=2.5,0 span=0.5 dt=0.1 t-max=3 " + kind).tally;
    EXPECT_GE(tally.failed, 12) << kind;
  }
}

}  // namespace
}  // namespace chaosmap::test
