#include "cuda/algorithms.cuh"

#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

#include <cuda/std/functional>
#include <utility>

namespace chaosmap::gpu {
namespace {

/// Lends Thrust a buffer that outlives the call, to spare it a cudaMalloc and a cudaFree each time.
class Scratch {
 public:
  using value_type = char;

  explicit Scratch(Buffer& buffer) : buffer_(buffer) {}

  char* allocate(std::size_t bytes) {
    if (lent_ == nullptr) return lent_ = buffer_.reserve<char>(bytes);
    char* extra = nullptr;  // In case an algorithm wants two blocks at once.
    check(cudaMalloc(&extra, bytes), "allocating device memory");
    return extra;
  }

  void deallocate(char* block, std::size_t /*bytes*/) noexcept {
    if (block == lent_) {
      lent_ = nullptr;
    } else {
      cudaFree(block);
    }
  }

 private:
  Buffer& buffer_;
  char* lent_ = nullptr;
};

struct IsMoving {
  const Phase* phase;

  __device__ bool operator()(std::int32_t index) const { return phase[index] == Phase::moving; }
};

struct TallyOfOne {
  DeviceArrays slice;

  __host__ __device__ Tally operator()(std::int32_t index) const {
    return Tally::of({.status = slice.status[index],
                      .drifted = slice.drifted[index],
                      .steps = slice.steps[index]});
  }
};

using Counter = thrust::counting_iterator<std::int32_t>;

}  // namespace

std::int32_t Algorithms::keep_moving(const DeviceArrays& slice, const std::int32_t* candidates,
                                     std::int32_t count, std::int32_t* kept) {
  Scratch scratch(scratch_);
  const std::int32_t* end = thrust::copy_if(thrust::cuda::par(scratch).on(stream_), candidates,
                                            candidates + count, kept, IsMoving{slice.phase});
  return static_cast<std::int32_t>(end - kept);
}

Tally Algorithms::tally(const DeviceArrays& slice) {
  Scratch scratch(scratch_);
  return thrust::transform_reduce(thrust::cuda::par(scratch).on(stream_), Counter(0),
                                  Counter(slice.count), TallyOfOne{slice}, Tally{},
                                  ::cuda::std::plus<Tally>{});
}

}  // namespace chaosmap::gpu
