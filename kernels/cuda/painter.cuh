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

  /// Takes all the memory that the painting needs, and uploads its colours.
  void begin(const Painting& painting);

  /// Colours a slice that is whole rows of pixels, the first of which is `first_row` of the
  /// painting's.
  void add(const Painting& painting, const DeviceArrays& slice, int first_row);

  /// Fills the painting's rows, once all have been added.
  void finish(const Painting& painting);

 private:
  const Stream& stream_;
  Buffer color_buffer_, table_buffer_, pixel_buffer_, row_buffer_;
  // Each points into its buffer, from `begin` on.
  std::uint32_t* colors_ = nullptr;
  LightTables* tables_ = nullptr;
  std::uint32_t* pixels_ = nullptr;
  std::uint8_t* rows_ = nullptr;
};

}  // namespace chaosmap::gpu
