#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.h"
#include "graphics/deflate.h"
#include "graphics/encoder.h"
#include "graphics/image.h"

namespace chaosmap {

/// A PNG of any size, which ends with its last row. Unless the recipe is empty, it comes before the
/// pixels.
class PngEncoder final : public Encoder {
 public:
  PngEncoder(ByteSink write, Size size, std::string_view recipe);

  void add_rows(std::span<const Rgb> rows) override;

 private:
  void add_row(const std::uint8_t* row);

  ByteSink write_;
  ZlibWriter zlib_;
  int rows_left_;
  std::vector<std::uint8_t> above_;  ///< The latest row; zeros at first.
  std::string filtered_;
};

/// The bytes of the whole file.
std::string png_of(const Image& image, std::string_view recipe);

}  // namespace chaosmap
