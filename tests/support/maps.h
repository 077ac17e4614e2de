// Short ways for a test to ask for a map.
#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "base/threads.h"
#include "compute/compute.h"
#include "cpu/cpu_backend.h"
#include "plan/map_plan.h"
#include "support/schema.h"
#include "systems/double_pendulum/kernels.h"

namespace chaosmap::test {

/// From words such as "size=31x17 model=rods".
inline Recipe recipe_of(const std::string& settings, const SharedSchema& schema) {
  Recipe recipe(schema);
  std::istringstream words(settings);
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    recipe.set(word.substr(0, equals), word.substr(equals + 1));
  }
  return recipe;
}

inline Recipe recipe_of(const std::string& settings) {
  return recipe_of(settings, double_pendulum_schema());
}

inline MapPlan plan_of(const std::string& settings) { return make_plan(recipe_of(settings)); }

inline PendulumExperiment pendulum_experiment_of(const Plan& plan) {
  return dynamic_cast<const PendulumKernels&>(plan.system->kernels()).with_config(plan.experiment);
}

struct Map {
  std::vector<double> values;
  std::vector<Status> status;
  Tally tally;
  std::vector<std::uint8_t> confirmed;
  Verification verification;

  void append(const Band& band) {
    band.values.visit([&](auto added) { values.insert(values.end(), added.begin(), added.end()); });
    status.insert(status.end(), band.status.begin(), band.status.end());
    confirmed.insert(confirmed.end(), band.confirmed.begin(), band.confirmed.end());
  }
};

inline Backend& fastest_cpu() {
  static CpuBackend backend(instruction_sets().front(), default_threads());
  return backend;
}

inline Map map_of(const MapPlan& plan, Backends backends, const ComputeLimits& limits = {}) {
  Map map;
  Progress progress;
  const auto keep = [&](const Band& band) { map.append(band); };
  map.tally = compute(plan, backends, progress, keep, limits, &map.verification).tally;
  EXPECT_EQ(std::ssize(map.values), plan.samples() * plan.experiment.channels());
  EXPECT_EQ(map.tally.starts(), plan.samples());
  EXPECT_EQ(progress.finished, starts_to_run(plan, limits) + work_at_earlier_times(plan));
  return map;
}

inline Map map_of(const MapPlan& plan, Backend& backend = fastest_cpu(),
                  const ComputeLimits& limits = {}) {
  return map_of(plan, std::vector{&backend}, limits);
}

inline testing::AssertionResult same_bits(const std::vector<double>& a,
                                          const std::vector<double>& b) {
  if (a.size() != b.size()) return testing::AssertionFailure() << "the sizes differ";
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (std::bit_cast<std::uint64_t>(a[i]) == std::bit_cast<std::uint64_t>(b[i])) continue;
    return testing::AssertionFailure() << "sample " << i << ": " << a[i] << " and " << b[i];
  }
  return testing::AssertionSuccess();
}

}  // namespace chaosmap::test
