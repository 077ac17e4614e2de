#include "compute/verify.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/maps.h"
#include "support/reference.h"
#include "support/refusal.h"

namespace chaosmap::test {
namespace {

TEST(Ladder, EachRungIsFinerAndTheLastIsDoubleDouble) {
  EXPECT_EQ(plan_of("verify=on").ladder.rungs.size(), 1);
  for (const std::string base : {"", "integrator=rk8", "precision=f64", "dt=1", "t-max=0.001"}) {
    const MapPlan plan = plan_of("refine=on " + base);
    const std::vector<Experiment>& rungs = plan.ladder.rungs;
    EXPECT_GT(rungs.front().precision, plan.experiment.precision) << base;
    EXPECT_LE(rungs.front().dt, std::min(0.02, plan.experiment.t_max / 2)) << base;
    for (std::size_t i = 1; i < rungs.size(); ++i) EXPECT_LT(rungs[i].dt, rungs[i - 1].dt);
    EXPECT_EQ(rungs.back().precision, Precision::f64x2);
  }
  expect_refusal("map=energy-error verify=on", "verify", "another map");
  expect_refusal("integrator=rk8 dt=1e-6 t-max=900 refine=on", "refine", "shorter t-max");
}

TEST(Ladder, ToleranceIsRelativeForTimesAndAbsoluteNearZeroForTheRest) {
  const Ladder times = plan_of("verify=on tolerance=0.02").ladder;
  EXPECT_TRUE(times.agree(10.19, 10));
  EXPECT_FALSE(times.agree(0.0103, 0.01));
  EXPECT_TRUE(times.agree(INFINITY, INFINITY));
  EXPECT_FALSE(times.agree(29.9, INFINITY));
  EXPECT_FALSE(times.agree(NAN, NAN));
  const Ladder exponents = plan_of("verify=on map=lyapunov").ladder;
  EXPECT_TRUE(exponents.agree(0.005, -0.004));
  EXPECT_FALSE(exponents.agree(2.03, 2));
}

TEST(Verify, LeavesTheValuesAloneAndFindsTheWrongOnes) {
  const std::string view = "size=40 center=0.3,0.2 ";
  const Map map = map_of(plan_of(view + "verify=on"));
  EXPECT_TRUE(same_bits(map.values, map_of(plan_of(view)).values));

  const Map truth = map_of(plan_of(view + "integrator=rk8 precision=f64 dt=0.004"));
  int wrong = 0;
  int misjudged = 0;
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    const bool right =
        map.values[i] == truth.values[i] || std::abs(map.values[i] / truth.values[i] - 1) <= 0.01;
    wrong += right ? 0 : 1;
    misjudged += right == (map.confirmed[i] != 0) ? 0 : 1;
  }
  EXPECT_GT(wrong, 15);
  EXPECT_LE(misjudged, 3);  // The check has errors of its own, a tenth as many.

  const Verification& found = map.verification;
  EXPECT_EQ(found.unconfirmed(), std::ranges::count(map.confirmed, 0));
  const auto share = [](const Share& s) { return 100 * s.confirmed / s.all; };
  EXPECT_GE(share(found.by_time.front()), 99);
  EXPECT_LT(share(found.by_time.back()), 80);
}

TEST(Verify, ShowsHowAMapOfValuesAtTMaxDecaysWithTime) {
  const Verification found = map_of(plan_of("size=12 map=lyapunov verify=on")).verification;
  EXPECT_EQ(found.by_time.back().confirmed, found.by_rung[0].confirmed);
  EXPECT_GT(found.by_time.front().confirmed, 140);
  EXPECT_LT(found.by_time.back().confirmed, 110);
}

TEST(Refine, MendsAMapWhoseStepIsFarTooLong) {
  for (const Row& row : reference("flip_times.csv")) {
    std::string settings =
        "size=1 dt=0.3 refine=on tolerance=1e-7 center=" + row.cells.at("theta") + "," +
        row.cells.at("phi");
    for (const std::string name :
         {"model", "m1", "m2", "l1", "l2", "g", "alpha", "beta", "t_max", "flip"}) {
      settings += " " + name + "=" + row.cells.at(name);
    }
    const Map map = map_of(plan_of(settings));
    EXPECT_THAT(map.values[0], testing::DoubleNear(row["flip_time"], 1e-7)) << settings;
    EXPECT_EQ(map.confirmed[0], 1);
    EXPECT_EQ(map.tally.failed, 0);
  }
}

TEST(Refine, ReportsWhatNoRungCanSettle) {
  // By 200 s chaos has magnified the rounding of any precision to the size of the motion.
  const Map map =
      map_of(plan_of("map=tension size=1 center=2,1 t-max=200 refine=on tolerance=1e-9"));
  EXPECT_EQ(map.verification.unconfirmed(), 1);
  EXPECT_EQ(map.confirmed[0], 0);
}

TEST(Refine, BandsAndTheMirrorChangeNoBit) {
  const MapPlan plan = plan_of("size=21x19 refine=on tolerance=1e-4");
  const Map whole = map_of(plan, fastest_cpu(), {.mirror_samples = 0});
  const Map banded = map_of(plan, fastest_cpu(), {.band_samples = 50});
  EXPECT_TRUE(same_bits(banded.values, whole.values));
  EXPECT_EQ(banded.confirmed, whole.confirmed);
  EXPECT_GT(whole.verification.by_rung[1].all, 0);
  EXPECT_EQ(banded.verification.by_rung[1].all, whole.verification.by_rung[1].all);
  EXPECT_EQ(banded.tally.measured, std::ranges::count(whole.status, Status::value));
}

}  // namespace
}  // namespace chaosmap::test
