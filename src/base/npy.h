#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/output_file.h"
#include "integrate/values.h"

namespace chaosmap {

/// Streams a C-ordered array of shape (height, width) in NumPy's format, as `<f4` or `<f8`.
/// More than one channel makes a third dimension.
class NpyWriter {
 public:
  NpyWriter(OutputFile& file, std::int64_t height, std::int64_t width, bool single_precision,
            int channels = 1);

  /// Takes the next values, in pieces of any length; the whole array must come. Every NaN is
  /// stored as the positive quiet NaN, since processors disagree on which one they produce.
  void append(ConstValues values);

 private:
  OutputFile& file_;
  std::int64_t missing_;
  bool single_precision_;
  std::vector<std::byte> buffer_;
};

/// The same for truth values, as `|b1`.
class NpyMaskWriter {
 public:
  NpyMaskWriter(OutputFile& file, std::int64_t height, std::int64_t width);

  /// Anything but 0 is stored as 1, the only byte that NumPy takes for true throughout.
  void append(std::span<const std::uint8_t> mask);

 private:
  OutputFile& file_;
  std::int64_t missing_;
  std::vector<std::byte> buffer_;
};

}  // namespace chaosmap
