// Which GPUs there are, and whether this build can use them.

#include <cuda_runtime_api.h>

#include <string>

#include "cuda/cuda_backend.h"
#include "cuda/probe.h"

namespace chaosmap {
namespace {

std::string explain(cudaError_t error) {
  cudaGetLastError();
  int driver = 0;
  if (cudaDriverGetVersion(&driver) == cudaSuccess && driver == 0) {
    return "no NVIDIA driver is installed";
  }
  if (error == cudaErrorInsufficientDriver) {
    return "the NVIDIA driver supports CUDA " + std::to_string(driver / 1000) +
           ", and this build needs CUDA " + std::to_string(CUDART_VERSION / 1000);
  }
  return cudaGetErrorString(error);
}

}  // namespace

int count_gpus() {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess) return count;
  cudaGetLastError();
  return 0;
}

Gpu inspect_gpu(int index) {
  cudaDeviceProp properties{};
  cudaFuncAttributes attributes{};
  cudaError_t error = cudaGetDeviceProperties(&properties, index);
  if (error == cudaSuccess) error = cudaSetDevice(index);
  if (error == cudaSuccess) error = cudaFuncGetAttributes(&attributes, gpu::probe_kernel());
  return {.index = index,
          .name = properties.name,
          .major = properties.major,
          .minor = properties.minor,
          .multiprocessors = properties.multiProcessorCount,
          .memory_bytes = properties.totalGlobalMem,
          .problem = error == cudaSuccess ? "" : explain(error)};
}

GpuSurvey survey_gpus(Survey extent) {
  int count = 0;
  cudaError_t error = cudaGetDeviceCount(&count);
  if (error == cudaSuccess && count == 0) error = cudaErrorNoDevice;
  if (error != cudaSuccess) return {.problem = explain(error)};

  GpuSurvey survey;
  for (int index = 0; index < count; ++index) {
    survey.gpus.push_back(inspect_gpu(index));
    if (extent == Survey::until_usable && survey.first_usable() != nullptr) break;
  }
  if (survey.first_usable() == nullptr) {
    survey.problem = survey.gpus[0].name + ": " + survey.gpus[0].problem;
  }
  return survey;
}

}  // namespace chaosmap
