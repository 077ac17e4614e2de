#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "base/geometry.h"
#include "graphics/pixels.h"

namespace chaosmap {

/// All that a picture's file says besides its pixels. A format leaves out what it has no place for.
struct PictureHeader {
  Size size;
  PixelFormat format;
  std::string recipe;  ///< It may be empty.
  std::optional<double> dpi;
};

constexpr double metres_an_inch = 0.0254;

/// Writes a picture of a known size as its rows arrive. The bytes depend neither on how the rows
/// are grouped nor on the number of OpenMP threads.
class Encoder {
 public:
  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  /// Whole rows, top first.
  virtual void add_rows(Pixels rows) = 0;

  /// Writes what is left once every row has come. If that takes long, `cancelled` makes it throw
  /// Interrupted.
  virtual void finish(const std::atomic<bool>& /*cancelled*/) {}
};

}  // namespace chaosmap
