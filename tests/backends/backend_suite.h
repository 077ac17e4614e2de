// One suite, run on every back end: each of the CPU's instruction sets, and CUDA.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "support/gpu.h"
#include "support/maps.h"
#include "support/phase_points.h"

namespace chaosmap::test {

/// An infinite truth must be met exactly.
void expect_time(double time, double truth, double tolerance);

class AnyBackend : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override;

  Backend& backend() { return *backend_; }
  Map map(const std::string& settings) { return map_of(plan_of(settings), *backend_); }
  Map run(const PendulumExperiment& experiment, const std::vector<PhasePoint>& starts);
  double value(const PendulumExperiment& experiment, const PhasePoint& start) {
    return run(experiment, {start}).values[0];
  }

 private:
  std::unique_ptr<Backend> backend_;
};

}  // namespace chaosmap::test
