#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include "integrate/values.h"

namespace chaosmap {

/// Streams a C-ordered array of shape (height, width) or (height, width, channels), `<f4` or `<f8`,
/// from a file in any version of NumPy's format.
class NpyReader {
 public:
  /// Throws BadInput, naming the file, unless it holds the whole of such an array.
  explicit NpyReader(const std::filesystem::path& path);

  std::int64_t height() const { return height_; }
  std::int64_t width() const { return width_; }
  std::int64_t channels() const { return channels_; }

  /// Fills `next_values`, which may have any length up to what is left.
  void read(Values next_values);

 private:
  std::int64_t open(const std::filesystem::path& path);
  std::string read_header();
  std::string read_header_bytes(std::size_t count);
  void parse_header(std::string header);
  void parse_shape(std::string_view shape);
  [[noreturn]] void refuse(std::string_view cause) const;

  std::string name_;  ///< Quoted, for messages.
  std::ifstream file_;
  std::int64_t height_ = 0, width_ = 0, channels_ = 1;
  std::int64_t values_left_ = 0;
  bool single_precision_ = false;
};

}  // namespace chaosmap
