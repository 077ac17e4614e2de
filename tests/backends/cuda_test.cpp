// What only the CUDA back end does: tiles, bounded launches, and refilled warps.

#include <gmock/gmock.h>

#include <cmath>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "backends/backend_suite.h"
#include "support/renders.h"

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

TEST_F(Cuda, ReleasingAndJudgingInSeveralLaunchesChangesNoBit) {
  gpu.multiprocessors = 1;  // With one step a launch, each launch then has one block.
  const MapPlan plan = plan_of("size=31x17 center=1,1 t-max=1.5 dt=0.1");
  const Map actual = map_of(plan, *make_cuda_backend(gpu, {.steps_per_launch = 1}));
  EXPECT_TRUE(same_bits(actual.values, map_of(plan).values));
}

/// Passes everything on, and counts what was painted.
class Watched final : public Backend {
 public:
  Watched(std::unique_ptr<Backend> backend, std::int64_t& painted)
      : backend_(std::move(backend)), painted_(painted) {}

  Tally run(const Batch& batch, Progress& progress) override {
    return backend_->run(batch, progress);
  }
  bool paints(const Experiment& experiment) const override { return backend_->paints(experiment); }
  Tally paint(const Batch& batch, const Painting& painting, Progress& progress) override {
    painted_ += batch.starts.count;
    return backend_->paint(batch, painting, progress);
  }
  std::string description() const override { return backend_->description(); }

 private:
  std::unique_ptr<Backend> backend_;
  std::int64_t& painted_;
};

TEST_F(Cuda, PaintsThePicturesThatTheCpuDoes) {
  for (const std::string shape :
       {"size=1", "size=31x17", "size=30x18 samples=2", "size=13x7 samples=3 center=1,1",
        "size=22000x9 span=1", "size=19x9 precision=f64 palette=gray", "size=19x9 preset=classic",
        "size=19x9 map=lyapunov", "size=19x9 map=tension", "size=33 annotate=on"}) {
    const std::string settings = "t-max=1.5 dt=0.1 " + shape;
    for (const std::string name : {"map.png", "map.bmp"}) {
      std::int64_t painted = 0;
      Processor processor = cpu_processor();
      // A few rows at a time, as when memory is short.
      processor.backend =
          std::make_unique<Watched>(make_cuda_backend(gpu, {.slice = 200}), painted);
      EXPECT_TRUE(rendered(settings, processor, name) == rendered(settings, cpu_processor(), name))
          << shape << ' ' << name;
      EXPECT_GT(painted, 0) << shape;
    }
  }
}

TEST_F(Cuda, AFailedCallThrowsWithItsCause) {
  gpu.index = 999;
  EXPECT_THAT([&] { make_cuda_backend(gpu); },
              testing::ThrowsMessage<std::runtime_error>(
                  "CUDA failed choosing the device: invalid device ordinal"));
}

}  // namespace
}  // namespace chaosmap::test
