#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "cuda/cuda_backend.h"

namespace chaosmap::test {

/// Skips the test if there is no GPU, or fails it if CHAOSMAP_REQUIRE_CUDA is set.
inline void find_gpu(Gpu& gpu) {
  const GpuSurvey survey = survey_gpus(Survey::until_usable);
  if (const Gpu* usable = survey.first_usable()) {
    gpu = *usable;
    return;
  }
  ASSERT_EQ(std::getenv("CHAOSMAP_REQUIRE_CUDA"), nullptr) << survey.problem;
  GTEST_SKIP() << survey.problem;
}

}  // namespace chaosmap::test
