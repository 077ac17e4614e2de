// Where libFuzzer comes in.

#include <cstddef>
#include <cstdint>

#include "fuzz/fuzz.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chaosmap::fuzz::check({reinterpret_cast<const char*>(data), size});
  return 0;
}
