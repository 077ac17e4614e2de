#include <cuda_runtime_api.h>

#include "backends/backend_suite.h"
#include "compute/processor.h"
#include "support/renders.h"

namespace chaosmap::test {
namespace {

/// While it lives, a GPU has only about so much memory free.
class Hog {
 public:
  Hog(int device, std::size_t spared) {
    EXPECT_EQ(cudaSetDevice(device), cudaSuccess);
    std::size_t free = 0;
    std::size_t total = 0;
    EXPECT_EQ(cudaMemGetInfo(&free, &total), cudaSuccess);
    // A real GPU cannot give all that it says is free in one piece.
    for (std::size_t size = free - spared; cudaMalloc(&block_, size) != cudaSuccess;)
      size -= spared / 4;
    cudaGetLastError();
  }
  Hog(const Hog&) = delete;
  Hog& operator=(const Hog&) = delete;
  ~Hog() { cudaFree(block_); }

 private:
  void* block_ = nullptr;
};

class CudaDevices : public testing::Test {
 protected:
  void SetUp() override {
    find_gpu(gpu);
    if (!IsSkipped() && !HasFailure() && count_gpus() < 2) GTEST_SKIP() << "there is only one GPU";
  }

  Gpu gpu;
};

TEST_F(CudaDevices, TwoShareAMapThoughOneIsShortOfMemory) {
  // A band of this takes 50 bytes or more a pendulum, which is several times what is spared.
  const std::size_t spared = gpu.simulated() ? 1 << 17 : 1 << 24;
  const MapPlan plan = plan_of(std::string("center=1,1 t-max=0.3 dt=0.05 size=") +
                               (gpu.simulated() ? "384" : "4096"));
  const Processor processor = choose_processor({.devices = "1,0"});
  const Map expected = map_of(plan);
  const Hog hog(1, spared);
  EXPECT_TRUE(same_bits(map_of(plan, processor.backends()).values, expected.values));
  EXPECT_TRUE(same_bits(map_of(plan, *processor.backend).values, expected.values));
  EXPECT_EQ(processor.gpu.value_or(Gpu{}).index, 1);
}

TEST_F(CudaDevices, APictureIsMadeThoughNotOneRowOfItFits) {
  const std::string settings = std::string("center=1,1 t-max=0.3 dt=0.05 samples=2 size=") +
                               (gpu.simulated() ? "2048x2" : "400000x2");
  const Processor processor = choose_processor({.devices = "1"});
  const Hog hog(1, gpu.simulated() ? 1 << 17 : 1 << 24);
  EXPECT_TRUE(rendered(settings, processor, "map.png") ==
              rendered(settings, cpu_processor(), "map.png"));
}

TEST_F(CudaDevices, SlicesGrowBackAfterAShortageOfMemory) {
  const MapPlan plan = plan_of(std::string("center=1,1 t-max=0.3 dt=0.05 size=") +
                               (gpu.simulated() ? "128" : "2048"));
  const auto free_memory = [] {
    std::size_t free = 0;
    std::size_t total = 0;
    EXPECT_EQ(cudaMemGetInfo(&free, &total), cudaSuccess);
    return static_cast<std::int64_t>(free);
  };
  const auto backend = make_cuda_backend(inspect_gpu(1));
  map_of(plan.resampled(2, 2), *backend);  // The kernels take memory too.
  {
    const Hog hog(1, gpu.simulated() ? 1 << 17 : 1 << 24);
    map_of(plan, *backend);
  }
  // A back end keeps the memory of its largest slice, at 50 bytes or more a pendulum.
  const std::int64_t before = free_memory();
  map_of(plan, *backend);
  EXPECT_GT(before - free_memory(), 30 * plan.samples());
}

TEST_F(CudaDevices, TheCallersCurrentDeviceIsLeftAlone) {
  for (const int own : {0, 1}) {
    ASSERT_EQ(cudaSetDevice(own), cudaSuccess);
    const auto current = [] {
      int device = -1;
      EXPECT_EQ(cudaGetDevice(&device), cudaSuccess);
      return device;
    };
    survey_gpus();
    EXPECT_EQ(current(), own);
    map_of(plan_of("size=4 t-max=1"),
           *choose_processor({.devices = std::to_string(1 - own)}).backend);
    EXPECT_EQ(current(), own);
  }
}

TEST_F(CudaDevices, RanksOnOneMachineTakeDifferentOnes) {
  const auto taken = [](const std::string& devices, LocalRank local_rank) {
    return choose_processor({.devices = devices}, local_rank).gpu.value_or(Gpu{.index = -1}).index;
  };
  EXPECT_EQ(taken("auto", {0, 2}), 0);
  EXPECT_EQ(taken("auto", {1, 2}), 1);
  EXPECT_EQ(taken("1,0", {1, 2}), 0);
  EXPECT_EQ(taken("1,0", {2, 3}), 1);  // With too few, they share.
  EXPECT_EQ(choose_processor({.devices = "all"}).backends().size(), 2 * count_gpus());
  EXPECT_EQ(choose_processor({.devices = "0,1"}, {1, 2}).backends().size(), 2);
}

}  // namespace
}  // namespace chaosmap::test
