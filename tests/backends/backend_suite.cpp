#include "backends/backend_suite.h"

#include <cmath>
#include <vector>

namespace chaosmap::test {
namespace {

std::vector<std::string> backend_names() {
  std::vector<std::string> names{"cuda"};
  for (const InstructionSet& set : instruction_sets()) names.push_back(set.name);
  return names;
}

}  // namespace

void expect_time(double time, double truth, double tolerance) {
  if (std::isinf(truth)) {
    EXPECT_EQ(time, truth);
  } else {
    EXPECT_NEAR(time, truth, tolerance);
  }
}

void AnyBackend::SetUp() {
  for (const InstructionSet& set : instruction_sets()) {
    if (set.name == GetParam()) backend_ = std::make_unique<CpuBackend>(set, 2);
  }
  if (backend_) return;
  Gpu gpu;
  find_gpu(gpu);
  if (!IsSkipped() && !HasFailure()) backend_ = make_cuda_backend(gpu);
}

Map AnyBackend::run(const PendulumExperiment& experiment, const std::vector<PhasePoint>& starts) {
  Map map{std::vector<double>(starts.size()), std::vector<Status>(starts.size())};
  Progress progress;
  const PendulumKernels kernels(on_phase_points(experiment));
  map.tally = backend_->run(
      {kernels, experiment, PhasePoints(starts).starts(), map.values, map.status}, progress);
  return map;
}

INSTANTIATE_TEST_SUITE_P(On, AnyBackend, testing::ValuesIn(backend_names()),
                         [](const auto& backend) { return backend.param; });

}  // namespace chaosmap::test
