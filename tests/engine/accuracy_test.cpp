// It never draws garbage quietly.

#include <gmock/gmock.h>

#include <cmath>

#include "features/render/render.h"
#include "support/maps.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(AutomaticStep, PendulumsThatBlowUpHomeMadeSimulatorsComeOutRight) {
  // Each t-max holds about as many swings as 4 s of the default pendulum, which is before chaos has
  // magnified any step's error to 1%.
  for (const std::string pendulum :
       {"t-max=4", "model=rods t-max=3", "l1=0.02 l2=0.02 t-max=0.56", "m1=0.01 t-max=3",
        "l2=0.03 t-max=1.5", "l1=0.03 t-max=1.5", "m2=1e-4 t-max=4", "alpha=50 t-max=1",
        "beta=50 flip=upper t-max=1", "alpha=-50 beta=50 t-max=1", "g=0 alpha=2 t-max=4"}) {
    MapPlan plan = plan_of("size=20 center=0.1,0.2 " + pendulum);
    const Map map = map_of(plan);
    plan.experiment.dt /= 8;
    plan.experiment.precision = Precision::f64;
    const Map truth = map_of(plan);

    int wrong = 0;
    for (std::size_t i = 0; i < truth.values.size(); ++i) {
      const bool agree =
          map.values[i] == truth.values[i] || std::abs(map.values[i] / truth.values[i] - 1) < 0.01;
      wrong += agree ? 0 : 1;
    }
    EXPECT_LE(wrong, 4) << pendulum;  // 1%: some sample always lies on a fractal edge.
    EXPECT_GT(truth.tally.measured, 20) << pendulum;
    EXPECT_EQ(map.tally.drifted, 0) << pendulum;
  }
}

TEST(AutomaticStep, EarnsNoWarningOverTheWholeTime) {
  for (const std::string pendulum :
       {"", "l1=0.02 l2=0.02", "m1=0.01", "l2=0.03", "beta=50 flip=upper", "alpha=50 flip=elbow",
        "map=divergence", "map=lyapunov t-max=300", "map=separation l1=0.02 l2=0.02",
        "map=energy-error model=rods"}) {
    const MapPlan plan = plan_of("size=20 " + pendulum);
    EXPECT_THAT(accuracy_warnings(plan, map_of(plan).tally), IsEmpty()) << pendulum;
  }
}

TEST(AccuracyWarnings, NameAStepThatWouldDo) {
  for (const std::string pendulum : {"dt=0.05", "dt=0.01 l1=0.02 l2=0.02", "dt=0.01 m1=0.01",
                                     "dt=1", "dt=0.01 m2=1e-3 l2=0.01 t-max=3"}) {
    MapPlan plan = plan_of("size=20 " + pendulum);
    const std::vector<std::string> warnings = accuracy_warnings(plan, map_of(plan).tally);
    ASSERT_FALSE(warnings.empty()) << pendulum;
    ASSERT_THAT(warnings.back(), HasSubstr("--dt "));
    plan.experiment.dt = std::stod(warnings.back().substr(warnings.back().rfind(' ')));
    EXPECT_THAT(accuracy_warnings(plan, map_of(plan).tally), IsEmpty()) << pendulum;
  }
}

TEST(AccuracyWarnings, BeginAboveOnePercentDriftedOrAtOneFailure) {
  const MapPlan plan = plan_of("");
  EXPECT_THAT(accuracy_warnings(plan, {.measured = 1000, .drifted = 10}), IsEmpty());
  EXPECT_EQ(accuracy_warnings(plan, {.measured = 1000, .drifted = 11}).size(), 1);
  EXPECT_EQ(accuracy_warnings(plan, {.measured = 999, .failed = 1, .drifted = 1}).size(), 1);
}

}  // namespace
}  // namespace chaosmap::test
