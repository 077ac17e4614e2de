#include "features/trace/neighbours.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/errors.h"
#include "support/traces.h"

namespace chaosmap::test {
namespace {

Snapshot snapshot_of(const std::string& settings, double t) {
  Neighbours neighbours(plan_trace(recipe_of(settings), {}), 4);
  return neighbours.at(t, {}).value_or(Snapshot{});
}

TEST(Neighbours, EachNeighbourSwingsAsItsOwnTraceDoes) {
  for (const char* build : {"l2=0.7", "model=rods damping=0.1", "drive-x=0.1 drive-frequency=4"}) {
    const auto settings = [&](double theta) {
      return fmt::format("{} theta={} phi=0.3 epsilon=0.01 t-max=2 dt=0.004", build, theta);
    };
    const Snapshot snapshot = snapshot_of(settings(2), 1.001);  // Between two steps.
    const std::array thetas{2.0, 2.01, 1.99, 2.02, 1.98};
    ASSERT_EQ(snapshot.pendulums.size(), thetas.size());
    for (std::size_t i = 0; i < thetas.size(); ++i) {
      const Row row = trace_of(settings(thetas.at(i)), {.every = "1.001"}).rows[1];
      // The starts differ by rounding, which a second of chaos does not magnify a thousandfold.
      EXPECT_NEAR(snapshot.pendulums[i].joints[1].x, row["x1"], 1e-12) << build << " " << i;
      EXPECT_NEAR(snapshot.pendulums[i].joints[2].y, row["y2"], 1e-12) << build << " " << i;
    }
  }
}

TEST(Neighbours, DistancesKeepTheirDigitsFarBelowThoseOfADouble) {
  const Snapshot snapshot = snapshot_of("theta=2 epsilon=1e-24 t-max=1", 0.5);
  ASSERT_EQ(snapshot.pendulums.size(), 5);
  EXPECT_GT(snapshot.pendulums[1].distance, 1e-25);
  EXPECT_NEAR(snapshot.pendulums[4].distance / snapshot.pendulums[1].distance, 2, 1e-4);
}

TEST(Neighbours, EndsWhereTheIntegrationFailsAndWhenCancelled) {
  Progress progress;
  const TracePlan plan = plan_trace(recipe_of("theta=3 dt=0.3"), {});
  Neighbours neighbours(plan, 2);
  EXPECT_TRUE(neighbours.at(0, progress));
  EXPECT_FALSE(neighbours.at(30, progress));
  progress.cancelled = true;
  EXPECT_THROW(Neighbours(plan, 2).at(1, progress), Interrupted);
}

}  // namespace
}  // namespace chaosmap::test
