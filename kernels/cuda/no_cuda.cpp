// Stands in for the CUDA back end where there is no nvcc.

#include <stdexcept>
#include <string>

#include "cuda/cuda_backend.h"

namespace chaosmap {

bool built_with_cuda() { return false; }

std::string driver_problem() { return "this build has no CUDA support"; }

bool cuda_has_started() { return false; }

GpuSurvey survey_gpus(Survey /*extent*/) { return {.problem = driver_problem()}; }

int count_gpus() { return 0; }

Gpu inspect_gpu(int index) { return {.index = index, .problem = survey_gpus().problem}; }

std::unique_ptr<Backend> make_cuda_backend(const Gpu& /*gpu*/, const CudaLimits& /*limits*/) {
  throw std::runtime_error(survey_gpus().problem);
}

}  // namespace chaosmap
