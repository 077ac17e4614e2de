// An NVIDIA driver on a machine with no GPU. It supports the CUDA version in MOCK_CUDA_VERSION, and
// says when it is initialised.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <thread>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int cuDriverGetVersion(int* version) {
  const char* const text = std::getenv("MOCK_CUDA_VERSION");
  *version = text != nullptr ? std::stoi(text) : 0;
  return 0;
}

int cuInit(unsigned /*flags*/) {
  std::fputs("the driver was initialised\n", stderr);
  std::this_thread::sleep_for(std::chrono::milliseconds(200));  // A real one takes its time too.
  return 100;                                                   // CUDA_ERROR_NO_DEVICE
}

int cuGetProcAddress_v2(const char* name, void** function, int /*version*/,
                        unsigned long long /*flags*/, int* /*status*/) {
  const std::string_view wanted = name;
  *function = nullptr;
  if (wanted == "cuDriverGetVersion") *function = reinterpret_cast<void*>(cuDriverGetVersion);
  if (wanted == "cuInit") *function = reinterpret_cast<void*>(cuInit);
  if (wanted == "cuGetProcAddress") *function = reinterpret_cast<void*>(cuGetProcAddress_v2);
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
