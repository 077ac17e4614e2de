// What the benchmark measures our kernels against.
#pragma once

#include <cstdint>
#include <memory>

#include "backend.h"
#include "cuda/cuda_backend.h"

namespace chaosmap {

// The textbook program knows whole rows of a grid, the flip rule `either` and the energy error.

/// On one thread. Its time goes in the library's sines, so -march=native would gain it nothing.
std::unique_ptr<Backend> make_textbook_cpu();

/// One thread a pixel. With `fast_math`, it is compiled with --use_fast_math.
template <bool fast_math>
std::unique_ptr<Backend> make_textbook_cuda(const Gpu& gpu);
template <>
std::unique_ptr<Backend> make_textbook_cuda<false>(const Gpu& gpu);
template <>
std::unique_ptr<Backend> make_textbook_cuda<true>(const Gpu& gpu);

/// The multiplications and fused multiply-adds in a plain step of the flip map, or else in one with
/// no observer, counted by running the physics on a Real that counts.
int multiplies_per_step(MapKind map);

/// Fills the GPU with threads that do nothing but rounds of fused multiply-adds. Returns how many
/// they did a second.
double gpu_fma_rate(const Gpu& gpu, Precision precision, std::int64_t rounds);

}  // namespace chaosmap
