#include <array>

#include "cuda/runtime.cuh"
#include "systems/double_pendulum/baselines/baselines.h"

namespace chaosmap {
namespace {

constexpr int block_threads = 256;
constexpr int chains = 8;
constexpr int links = 32;  // In a round: enough for the loop's own instructions not to count.

template <class T>
__global__ void fma_burst(std::int64_t rounds, T half, T* sink) {
  std::array<T, chains> chain;
#pragma unroll
  for (int i = 0; i < chains; ++i) chain[i] = threadIdx.x + i;
  for (std::int64_t round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < links * chains; ++i) chain[i % chains] = fma(chain[i % chains], half, half);
  }
#pragma unroll
  for (const T end : chain) {
    if (end < 0) *sink = end;  // Never, but the compiler cannot know.
  }
}

template <class T>
double rate_in(const Gpu& device, std::int64_t rounds) {
  const gpu::Stream stream;
  gpu::Timer timer(stream);
  gpu::Buffer sink;
  T* const pointer = sink.reserve<T>(1);
  const int blocks = device.multiprocessors * 1024 / block_threads;
  timer.start();
  stream.launch(fma_burst<T>, blocks, block_threads, rounds, T(0.5), pointer);
  timer.stop();
  stream.wait();
  return 1.0 * blocks * block_threads * static_cast<double>(rounds) * links * chains /
         timer.seconds();
}

}  // namespace

double gpu_fma_rate(const Gpu& gpu, Precision precision, std::int64_t rounds) {
  gpu::check(cudaSetDevice(gpu.index), "choosing the device");
  return precision == Precision::f32 ? rate_in<float>(gpu, rounds) : rate_in<double>(gpu, rounds);
}

}  // namespace chaosmap
