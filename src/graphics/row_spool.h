#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "base/geometry.h"
#include "base/scratch_file.h"
#include "graphics/color.h"

namespace chaosmap {

/// Keeps a picture's rows for later: in memory if it is small, or else in a scratch file.
class RowSpool {
 public:
  static constexpr std::int64_t most_in_memory = std::int64_t{4096} * 4096;  ///< Pixels.

  /// The scratch file shares a disk with `output`.
  RowSpool(Size size, const std::filesystem::path& output);

  void append(std::span<const Rgb> rows);
  void read(int y, std::span<Rgb> row) const;

 private:
  std::int64_t width_;
  std::vector<Rgb> memory_;
  std::optional<ScratchFile> file_;
  std::int64_t file_size_ = 0;
};

}  // namespace chaosmap
