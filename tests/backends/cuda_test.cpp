// What only the CUDA back end does: tiles, bounded launches, and refilled warps.

#include <gmock/gmock.h>

#include <cmath>
#include <stdexcept>

#include "backends/backend_suite.h"

namespace chaosmap::test {
namespace {

class Cuda : public testing::Test {
 protected:
  void SetUp() override { find_gpu(gpu); }

  Gpu gpu;
};

TEST_F(Cuda, TilesAndShortLaunchesChangeNoBit) {
  const MapPlan plan = plan_of("size=31x17 center=1,1 t-max=4");
  const Map expected = map_of(plan);
  for (const CudaLimits limits : {CudaLimits{.slice = 97}, CudaLimits{.steps_per_launch = 7}}) {
    const Map actual = map_of(plan, *make_cuda_backend(gpu, limits));
    EXPECT_TRUE(same_bits(actual.values, expected.values));
    EXPECT_EQ(actual.tally.steps, expected.tally.steps);
  }
}

TEST_F(Cuda, RefilledWarpsStayFullAndChangeNoBit) {
  gpu.multiprocessors = 1;  // So that this map is many times larger than the grid, on any GPU.
  const MapPlan plan = plan_of("size=192 center=0.3,0.2");
  const Map actual = map_of(plan, *make_cuda_backend(gpu, {.steps_per_launch = 4096}));
  EXPECT_TRUE(same_bits(actual.values, map_of(plan).values));
  EXPECT_GT(actual.tally.lanes_full(), 0.95);
  EXPECT_LE(actual.tally.steps, actual.tally.lane_steps);
}

TEST_F(Cuda, AFailedCallThrowsWithItsCause) {
  gpu.index = 999;
  EXPECT_THAT([&] { make_cuda_backend(gpu); },
              testing::ThrowsMessage<std::runtime_error>(
                  "CUDA failed choosing the device: invalid device ordinal"));
}

}  // namespace
}  // namespace chaosmap::test
