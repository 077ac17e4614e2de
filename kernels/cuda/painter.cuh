// Colours, anti-aliases and filters on the device, so that only a picture crosses to the host.
#pragma once

#include <cstdint>

#include "cuda/device_arrays.cuh"
#include "cuda/runtime.cuh"
#include "painting.h"

namespace chaosmap::gpu {

class Painter {
 public:
  explicit Painter(const Stream& stream) : stream_(stream) {}

  /// Colours a slice that is whole rows of pixels, the first of which is `first_row` of the
  /// painting's. Those before it must have been added already.
  void add(const Painting& painting, const DeviceArrays& slice, int first_row);

  /// Fills the painting's rows, once all have been added.
  void finish(const Painting& painting);

 private:
  const Stream& stream_;
  Buffer colors_, tables_, pixels_, rows_;
};

}  // namespace chaosmap::gpu
