// The gallery's systems on a GPU, against the CPU.

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>

#include "support/gpu.h"
#include "support/maps.h"
#include "tape/system_plan.h"

namespace chaosmap::test {
namespace {

class CudaGallery : public testing::Test {
 protected:
  void SetUp() override { find_gpu(gpu); }

  /// On fewer starts than fill a warp.
  void expect_cpu_bits(const std::string& system, const std::string& settings) const {
    SCOPED_TRACE(system + " " + settings);
    const MapPlan plan = gallery_plan(system, "size=6x5 " + settings);
    const Map expected = map_of(plan);
    const Map actual = map_of(plan, *make_cuda_backend(gpu));
    EXPECT_TRUE(same_bits(actual.values, expected.values));
    EXPECT_TRUE(actual.status == expected.status);
    EXPECT_EQ(actual.tally.steps, expected.tally.steps);
    EXPECT_EQ(actual.tally.drifted, expected.tally.drifted);
    EXPECT_GT(expected.tally.measured, 0) << "infinities and NaNs agree too easily";
  }

  void expect_cpu_bits_in_each_map(const std::string& system, const std::string& settings,
                                   std::initializer_list<std::string> maps) const {
    for (const std::string& map : maps) {
      expect_cpu_bits(system, settings + " precision=f32 map=" + map);
    }
  }

  Gpu gpu;
  std::string chain = "center=1,1 set.theta3_dot=9 t-max=0.61 dt=0.01";
};

TEST_F(CudaGallery, AChainGivesTheCpusBitsInEveryMap) {
  expect_cpu_bits_in_each_map("chain-3", chain,
                              {"flip", "outcome", "divergence epsilon=0.01 threshold=0.05",
                               "separation", "lyapunov", "energy-error"});
}

TEST_F(CudaGallery, AChainGivesTheCpusBitsInEveryPrecisionAndMethod) {
  for (const char* precision : {"f32", "f64", "f64x2"}) {
    for (const char* integrator : {"rk4", "rk8"}) {
      expect_cpu_bits("chain-3", chain + " precision=" + precision + " integrator=" + integrator);
    }
  }
}

TEST_F(CudaGallery, ADrivenChainGivesTheCpusBitsOverItsParameters) {
  expect_cpu_bits_in_each_map(
      "chain-2",
      "x=m2 x-range=0.1:3 x-scale=log y=drive_frequency y-range=1:9 set.drive_y=0.1 "
      "set.damping2=0.1 set.theta1=2 set.theta2_dot=9 t-max=0.61 dt=0.01",
      {"flip", "lyapunov"});
}

TEST_F(CudaGallery, ConstraintsGiveTheCpusBits) {
  expect_cpu_bits_in_each_map("incline", "t-max=1.01 dt=0.02", {"event", "separation", "lyapunov"});
  expect_cpu_bits("spherical", "map=lyapunov precision=f64 t-max=0.1 dt=0.01");
}

TEST_F(CudaGallery, EventsGiveTheCpusBits) {
  expect_cpu_bits_in_each_map("magnetic", "t-max=25 dt=0.05", {"event", "outcome"});
}

TEST_F(CudaGallery, ALongChainGivesTheCpusBits) {
  expect_cpu_bits("chain-10", "map=separation center=1,1 precision=f32 t-max=0.02 dt=0.002");
}

}  // namespace
}  // namespace chaosmap::test
