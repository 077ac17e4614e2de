// The CUDA runtime with owners for its resources and exceptions for its errors.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "backend.h"
#include "cuda/device_arrays.cuh"

namespace chaosmap::gpu {

[[noreturn]] inline void fail(const char* doing, const std::string& cause, bool out_of_memory) {
  const std::string message = std::string("CUDA failed ") + doing + ": " + cause;
  if (out_of_memory) throw OutOfDeviceMemory(message);
  throw std::runtime_error(message);
}

inline void check(cudaError_t error, const char* doing) {
  if (error == cudaSuccess) return;
  cudaGetLastError();  // Reported now, so that it is not blamed on the next launch as well.
  fail(doing, cudaGetErrorString(error), error == cudaErrorMemoryAllocation);
}

inline int blocks_for(std::int32_t threads) {
  return (threads + block_threads - 1) / block_threads;
}

__device__ inline std::int32_t thread_index() {
  return static_cast<std::int32_t>(blockIdx.x * blockDim.x + threadIdx.x);
}

struct Event {
  explicit Event(unsigned flags = cudaEventDefault) {
    check(cudaEventCreateWithFlags(&handle, flags), "creating an event");
  }
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  ~Event() { cudaEventDestroy(handle); }

  cudaEvent_t handle = nullptr;
};

class Stream {
 public:
  Stream() {
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "creating a stream");
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { cudaStreamDestroy(stream_); }

  // NOLINTNEXTLINE(misc-explicit-constructor): it is passed wherever CUDA takes a stream.
  operator cudaStream_t() const { return stream_; }

  /// Sleeps until the stream's work is done. CUDA's other ways of waiting spin on a core that the
  /// encoder needs, and that includes Thrust and copies to the host, so call this before those.
  void wait() const {
    check(cudaEventRecord(done_.handle, stream_), "running a kernel");
    check(cudaEventSynchronize(done_.handle), "running a kernel");
  }

  template <class T>
  void copy(T* to, const T* from, std::size_t count) const {
    check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream_), "copying");
  }

  template <class T>
  void zero(T* object) const {
    check(cudaMemsetAsync(object, 0, sizeof(T), stream_), "clearing memory");
  }

  template <class... Parameters, class... Arguments>
  void launch(void (*kernel)(Parameters...), dim3 grid, dim3 block,
              const Arguments&... arguments) const {
    kernel<<<grid, block, 0, stream_>>>(arguments...);
    check(cudaGetLastError(), "launching a kernel");
  }

 private:
  Event done_{cudaEventBlockingSync | cudaEventDisableTiming};
  cudaStream_t stream_ = nullptr;
};

/// The device's own time between two places in a stream.
class Timer {
 public:
  explicit Timer(const Stream& stream) : stream_(stream) {}

  void start() { check(cudaEventRecord(start_.handle, stream_), "recording an event"); }
  void stop() { check(cudaEventRecord(stop_.handle, stream_), "recording an event"); }

  /// Call only once the stream has passed both places.
  double seconds() const {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start_.handle, stop_.handle), "reading a timer");
    return milliseconds / 1000.0;
  }

 private:
  const Stream& stream_;
  Event start_, stop_;
};

/// Device memory that is kept from one use to the next, because allocating stalls the whole device.
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { cudaFree(data_); }

  /// Room for `count` objects. If the buffer has to grow, what it held is lost.
  template <class T>
  T* reserve(std::size_t count) {
    if (count * sizeof(T) > bytes_) {
      free();
      check(cudaMalloc(&data_, count * sizeof(T)), "allocating device memory");
      bytes_ = count * sizeof(T);
    }
    return static_cast<T*>(data_);
  }

  void free() {
    bytes_ = 0;
    check(cudaFree(std::exchange(data_, nullptr)), "freeing device memory");
  }

 private:
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace chaosmap::gpu
