#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "base/geometry.h"
#include "base/scratch_file.h"
#include "graphics/pixels.h"

namespace chaosmap {

/// Keeps a picture's rows for later: in memory if it is small, or else in a scratch file.
class RowSpool {
 public:
  static constexpr std::int64_t most_in_memory = std::int64_t{4096} * 4096 * 3;  ///< Bytes.

  /// The scratch file shares a disk with `output`.
  RowSpool(Size size, PixelFormat format, const std::filesystem::path& output);

  void append(Pixels rows);
  void read(int y, std::span<std::byte> row) const;

 private:
  std::int64_t row_bytes_;
  std::vector<std::byte> memory_;
  std::optional<ScratchFile> file_;
  std::int64_t file_size_ = 0;
};

}  // namespace chaosmap
