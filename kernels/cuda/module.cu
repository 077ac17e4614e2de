#include "cuda/module.cuh"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "cuda/own_thread.h"

namespace chaosmap::gpu {
namespace {

/// Asks the runtime for one of the driver's functions. To link the driver instead would keep the
/// program from starting on a machine that has none.
template <class Function>
Function* entry_point(const char* name) {
  void* address = nullptr;
#if CUDART_VERSION >= 12050
  const cudaError_t error =
      cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableDefault);
#else
  const cudaError_t error = cudaGetDriverEntryPoint(name, &address, cudaEnableDefault);
#endif
  check(error == cudaSuccess && address == nullptr ? cudaErrorSymbolNotFound : error,
        "finding the driver's functions");
  return reinterpret_cast<Function*>(address);
}

#define CHAOSMAP_ENTRY_POINT(name) entry_point<decltype(name)>(#name)

struct Driver {
  decltype(&cuModuleLoadDataEx) load = CHAOSMAP_ENTRY_POINT(cuModuleLoadDataEx);
  decltype(&cuModuleUnload) unload = CHAOSMAP_ENTRY_POINT(cuModuleUnload);
  decltype(&cuModuleGetFunction) find = CHAOSMAP_ENTRY_POINT(cuModuleGetFunction);
  decltype(&cuLaunchKernel) launch = CHAOSMAP_ENTRY_POINT(cuLaunchKernel);
  decltype(&cuOccupancyMaxActiveBlocksPerMultiprocessor) occupancy =
      CHAOSMAP_ENTRY_POINT(cuOccupancyMaxActiveBlocksPerMultiprocessor);
  decltype(&cuGetErrorString) explain = CHAOSMAP_ENTRY_POINT(cuGetErrorString);
};

const Driver& driver() {
  static const Driver functions;
  return functions;
}

void check_driver(CUresult result, const char* doing, const std::string& log = "") {
  if (result == CUDA_SUCCESS) return;
  const char* cause = nullptr;
  driver().explain(result, &cause);
  fail(doing, (cause != nullptr ? cause : "unknown error") + (log.empty() ? "" : ": " + log),
       result == CUDA_ERROR_OUT_OF_MEMORY);
}

}  // namespace

int Kernel::occupancy() const {
  int blocks = 0;
  check_driver(driver().occupancy(&blocks, function_, block_threads, 0), "sizing a launch");
  return blocks;
}

void Kernel::launch_with(const Stream& stream, int blocks, void** arguments) const {
  check_driver(
      driver().launch(function_, blocks, 1, 1, block_threads, 1, 1, 0, stream, arguments, nullptr),
      "launching a kernel");
}

Module::Module(const std::string& ptx) {
  check(cudaGetDevice(&device_), "finding the device");
  std::array<char, 1024> log{};
  std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes a number in place of a pointer.
  std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
  const CUresult result =
      driver().load(&module_, ptx.c_str(), options.size(), options.data(), values.data());
  std::ranges::replace(log, '\n', ' ');
  check_driver(result, "compiling the system's kernels", log.data());
}

Module::~Module() {
  on_own_thread([&] {
    // This fails if the process is ending and CUDA has already shut down.
    if (cudaSetDevice(device_) == cudaSuccess) driver().unload(module_);
  });
}

Kernel Module::kernel(const char* name) const {
  CUfunction function = nullptr;
  check_driver(driver().find(&function, module_, name), "finding a kernel");
  return Kernel(function);
}

}  // namespace chaosmap::gpu
