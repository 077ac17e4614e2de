#pragma once

#include <atomic>
#include <span>

#include "graphics/color.h"

namespace chaosmap {

/// Writes a picture of a known size as its rows arrive. The bytes depend neither on how the rows
/// are grouped nor on the number of OpenMP threads.
class Encoder {
 public:
  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  /// Whole rows, top first.
  virtual void add_rows(std::span<const Rgb> rows) = 0;

  /// Writes what is left once every row has come. If that takes long, `cancelled` makes it throw
  /// Interrupted.
  virtual void finish(const std::atomic<bool>& /*cancelled*/) {}
};

}  // namespace chaosmap
