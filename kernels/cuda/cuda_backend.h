// The CUDA back end, as plain C++ sees it. A build without CUDA has the same functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "backend.h"

namespace chaosmap {

struct Gpu {
  int index = 0;
  std::string name;
  int major = 0, minor = 0;  ///< Compute capability.
  int multiprocessors = 0;
  std::size_t memory_bytes = 0;
  int f32_per_f64 = 2;  ///< How many f32 operations it does in the time of one in f64.
  /// The build has no machine code for it, so the driver compiles each kernel at its first launch.
  bool compiles_ptx = false;
  std::string problem;  ///< Why this build cannot use it; empty if it can.

  /// A simulated GPU gives correct results, but its timings mean nothing.
  bool simulated() const { return name.find("simulated") != std::string::npos; }
};

/// What to tell the user of a GPU that `compiles_ptx`.
constexpr std::string_view ptx_note =
    "this build has no machine code for the GPU, so the driver must first compile its PTX, which "
    "can take half a minute and is then cached; a build with -DCMAKE_CUDA_ARCHITECTURES=native "
    "avoids that";

struct GpuSurvey {
  std::vector<Gpu> gpus;
  std::string problem;  ///< Why none is usable; empty if one is.

  const Gpu* first_usable() const {
    for (const Gpu& gpu : gpus) {
      if (gpu.problem.empty()) return &gpu;
    }
    return nullptr;
  }
};

/// Trying a GPU starts it, which takes time and some of its memory.
enum class Survey { all, until_usable };

/// Having no GPU or no driver is an answer, not an error.
GpuSurvey survey_gpus(Survey extent = Survey::all);

bool built_with_cuda();

/// Why no GPU can be used, if the driver is missing or too old; otherwise empty. Asking initialises
/// any driver that there is, which is much of the time that CUDA takes to start.
std::string driver_problem();

/// Whether this process has started a GPU, so that using it costs no more waiting.
bool cuda_has_started();

/// How many there are, usable or not, without starting any.
int count_gpus();

/// Starts the GPU with this index, to see whether this build can use it.
Gpu inspect_gpu(int index);

/// The most that the stepping kernel uses. Eight warps to a scheduler hide a refill's latency; more
/// would only lengthen the end of a slice, when few lanes still have work.
constexpr int threads_per_multiprocessor = 1024;

/// How work is cut up. None of it changes a result.
struct CudaLimits {
  static constexpr std::int64_t bytes_per_start = 200;

  /// Starts on the device at once, if each takes at most `bytes_per_start` there. With larger ones,
  /// or if memory runs short, the slice is cut down until it fits.
  std::int64_t slice = std::int64_t{1} << 22;
  /// Steps that a thread may take in one launch, if `Weights::step` is 1. A GPU that drives a
  /// display kills a kernel after a few seconds; this many take tens of milliseconds on a small
  /// one.
  std::int32_t steps_per_launch = 1 << 13;
};

/// The back end throws std::runtime_error for any CUDA call that fails.
std::unique_ptr<Backend> make_cuda_backend(const Gpu& gpu, const CudaLimits& limits = {});

}  // namespace chaosmap
