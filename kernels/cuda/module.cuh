// Kernels that the driver compiles from PTX at run time.
#pragma once

#include <cuda.h>

#include <array>
#include <string>

#include "cuda/runtime.cuh"

namespace chaosmap::gpu {

/// It serves as long as its module lasts, and only on that device.
class Kernel {
 public:
  explicit Kernel(CUfunction function) : function_(function) {}

  /// Nothing checks the arguments: their types must be exactly those of the kernel's parameters.
  void launch(const Stream& stream, int blocks, auto... arguments) const {
    std::array addresses{static_cast<void*>(&arguments)...};
    launch_with(stream, blocks, addresses.data());
  }

  /// How many blocks a multiprocessor can hold at once.
  int occupancy() const;

 private:
  void launch_with(const Stream& stream, int blocks, void** arguments) const;

  CUfunction function_;
};

class Module {
 public:
  /// Compiles for the current device. If the driver refuses, the error holds its log.
  explicit Module(const std::string& ptx);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  /// Any thread may destroy it.
  ~Module();

  Kernel kernel(const char* name) const;

 private:
  int device_ = 0;
  CUmodule module_ = nullptr;
};

}  // namespace chaosmap::gpu
