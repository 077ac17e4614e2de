// How `auto` divides work between the CPU and a GPU, for which another CPU back end stands in.

#include "compute/quickest.h"

#include <gmock/gmock.h>

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <string>

#include "support/renders.h"

namespace chaosmap::test {
namespace {

class Counting final : public Backend {
 public:
  explicit Counting(std::function<void(std::int64_t)> count) : count_(std::move(count)) {}

  Tally run(const Batch& batch, Progress& progress) override {
    count_(batch.starts.count);
    return cpu_.run(batch, progress);
  }
  std::string description() const override { return "cpu"; }

 private:
  CpuBackend cpu_{instruction_sets().front(), 1};
  std::function<void(std::int64_t)> count_;
};

class Quickest : public testing::Test {
 protected:
  /// So slow that it takes the maps here in several pieces. `then` follows the first.
  Processor cpu(const std::function<void()>& then = {}) {
    const auto count = [this, then](std::int64_t starts) {
      if (on_cpu.fetch_add(starts) == 0 && then) then();
    };
    return {.backend = std::make_unique<Counting>(count), .speed = {1e5, 1e5}};
  }

  Processor gpu(int f32_per_f64) {
    const auto count = [this](std::int64_t starts) { on_gpu += starts; };
    Processor made{.backend = std::make_unique<Counting>(count),
                   .gpu = Gpu{.f32_per_f64 = f32_per_f64},
                   .label = "gpu",
                   .speed = {1e7, 3e5}};
    made.others.push_back(std::make_unique<Counting>(count));
    return made;
  }

  void expect_the_usual_bits(const Processor& processor, const std::string& settings = "") {
    const MapPlan plan = plan_of("size=40 center=1,1 t-max=1 " + settings);
    EXPECT_TRUE(same_bits(map_of(plan, processor.backends()).values, map_of(plan).values));
    EXPECT_EQ(on_cpu + on_gpu, 1600);
  }

  std::promise<Processor> start;
  std::atomic<std::int64_t> on_cpu = 0, on_gpu = 0;
};

TEST_F(Quickest, TheCpuComputesWhileCudaStarts) {
  const Processor both = cpu_with_gpu(cpu([&] { start.set_value(gpu(2)); }), start.get_future());
  expect_the_usual_bits(both);
  EXPECT_GT(on_cpu, 0);
  EXPECT_GT(on_gpu, on_cpu);
  EXPECT_EQ(both.description(), "gpu, with cpu while CUDA started");
}

TEST_F(Quickest, TheCpuNeedNotWaitForCuda) {
  const Processor both = cpu_with_gpu(cpu(), start.get_future());
  expect_the_usual_bits(both);
  EXPECT_EQ(both.description(), "cpu while CUDA starts");
}

TEST_F(Quickest, TheCpuGoesOnIfCudaFailsToStart) {
  const auto fail = [&] {
    start.set_value({.backend = cpu().backend, .why_not_cuda = "it broke"});
  };
  const Processor both = cpu_with_gpu(cpu(fail), start.get_future());
  expect_the_usual_bits(both);
  EXPECT_EQ(both.description(), "cpu, not CUDA: it broke");
}

TEST_F(Quickest, AGpuWithFewF64UnitsSharesWorkInF64) {
  start.set_value(gpu(64));
  const Processor both = cpu_with_gpu(cpu(), start.get_future());
  expect_the_usual_bits(both, "precision=f64");
  EXPECT_GT(on_cpu, 0);
  EXPECT_GT(on_gpu, 0);
  EXPECT_EQ(both.description(), "gpu, with cpu for work in f64");
}

TEST_F(Quickest, ButNotWorkInF32) {
  start.set_value(gpu(64));
  const Processor both = cpu_with_gpu(cpu(), start.get_future());
  expect_the_usual_bits(both, "precision=f32");
  EXPECT_EQ(on_cpu, 0);
  EXPECT_EQ(both.description(), "gpu");
}

TEST_F(Quickest, AGpuWithManyF64UnitsWorksAlone) {
  start.set_value(gpu(2));
  expect_the_usual_bits(cpu_with_gpu(cpu(), start.get_future()), "precision=f64");
  EXPECT_EQ(on_cpu, 0);
}

TEST(Speed, AMapsCostIsCloseToTheStepsThatItTakes) {
  for (const std::string settings : {"", "center=2.2,-1.1 span=0.3", "map=energy-error t-max=2"}) {
    const MapPlan plan = plan_of("size=64 precision=f32 " + settings);
    const auto steps = static_cast<double>(map_of(plan).tally.steps);
    // It tries only 132 samples, and choosing a processor needs no more than the right order.
    EXPECT_THAT(cost_of_map(plan).f32 / steps, testing::AllOf(testing::Gt(0.5), testing::Lt(2)))
        << settings;
  }
}

}  // namespace
}  // namespace chaosmap::test
