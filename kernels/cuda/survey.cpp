// Which GPUs there are, and whether this build can use them.

#include <cuda_runtime_api.h>

#include <atomic>
#include <string>

#include "cuda/cuda_backend.h"
#include "cuda/own_thread.h"
#include "cuda/probe.h"

namespace chaosmap {
namespace {

std::atomic<bool> has_started = false;

std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

/// The newest CUDA that the driver supports, or 0 if there is no driver.
int driver_version() {
  int version = 0;
  if (cudaDriverGetVersion(&version) != cudaSuccess) cudaGetLastError();
  return version;
}

std::string explain(cudaError_t error) {
  cudaGetLastError();
  if (driver_version() == 0) return "no NVIDIA driver is installed";
  const std::string versions = "the NVIDIA driver supports CUDA " + version_text(driver_version()) +
                               ", and this build is of CUDA " + version_text(CUDART_VERSION);
  if (error == cudaErrorInsufficientDriver) {
    return versions + "; update the driver, or build with an older toolkit";
  }
  if (error == cudaErrorUnsupportedPtxVersion) {
    return versions +
           " and has no machine code for this GPU; update the driver, or build with "
           "-DCMAKE_CUDA_ARCHITECTURES=native";
  }
  if (error == cudaErrorNoKernelImageForDevice) {
    return "this build has no code for it; build with -DCMAKE_CUDA_ARCHITECTURES=native";
  }
  return cudaGetErrorString(error);
}

Gpu start_gpu(int index) {
  cudaDeviceProp properties{};
  cudaFuncAttributes attributes{};
  int f32_per_f64 = 2;
  cudaError_t error = cudaGetDeviceProperties(&properties, index);
  if (error == cudaSuccess) error = cudaSetDevice(index);
  if (error == cudaSuccess) error = cudaFuncGetAttributes(&attributes, gpu::probe_kernel());
  if (error == cudaSuccess) {
    error =
        cudaDeviceGetAttribute(&f32_per_f64, cudaDevAttrSingleToDoublePrecisionPerfRatio, index);
  }
  if (error == cudaSuccess) has_started = true;
  return {.index = index,
          .name = properties.name,
          .major = properties.major,
          .minor = properties.minor,
          .multiprocessors = properties.multiProcessorCount,
          .memory_bytes = properties.totalGlobalMem,
          .f32_per_f64 = f32_per_f64,
          // Machine code runs only on GPUs of the major version that it was made for.
          .compiles_ptx = error == cudaSuccess && attributes.ptxVersion / 10 < properties.major,
          .problem = error == cudaSuccess ? "" : explain(error)};
}

}  // namespace

bool built_with_cuda() { return true; }

std::string driver_problem() {
  // A driver runs programs of any toolkit that has its major version.
  return driver_version() / 1000 < CUDART_VERSION / 1000 ? explain(cudaErrorInsufficientDriver)
                                                         : "";
}

bool cuda_has_started() { return has_started; }

int count_gpus() {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess) return count;
  cudaGetLastError();
  return 0;
}

Gpu inspect_gpu(int index) {
  return gpu::on_own_thread([&] { return start_gpu(index); });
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
