// Where there is no nvcc there is no Gpu to call these with.

#include <stdexcept>

#include "systems/double_pendulum/baselines/baselines.h"

namespace chaosmap {
namespace {

[[noreturn]] void refuse() { throw std::logic_error("this build has no CUDA support"); }

}  // namespace

template <>
std::unique_ptr<Backend> make_textbook_cuda<false>(const Gpu& /*gpu*/) {
  refuse();
}

template <>
std::unique_ptr<Backend> make_textbook_cuda<true>(const Gpu& /*gpu*/) {
  refuse();
}

double gpu_fma_rate(const Gpu& /*gpu*/, Precision /*precision*/, std::int64_t /*rounds*/) {
  refuse();
}

}  // namespace chaosmap
