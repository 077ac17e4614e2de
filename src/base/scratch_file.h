#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace chaosmap {

/// Room on a disk for what does not fit in memory. The file has no name, so it vanishes however the
/// process ends. Threads may use different parts of it at once.
///
/// A failure throws std::system_error, naming the folder.
class ScratchFile {
 public:
  explicit ScratchFile(const std::filesystem::path& folder);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  /// Writes at any offset. A gap that was never written reads as zeros.
  void write(std::int64_t offset, std::span<const std::byte> bytes);

  /// To read past the last byte written is a failure.
  void read(std::int64_t offset, std::span<std::byte> bytes) const;

  /// Another program can write to the file through this descriptor.
  int descriptor() const { return descriptor_; }

  /// In bytes.
  std::int64_t size() const;

 private:
  [[noreturn]] void fail(int error, std::string_view action) const;

  std::filesystem::path folder_;
  int descriptor_ = -1;
};

/// Returns the folder of `output`, since the temporary directory is often held in memory. If
/// `output` is a device or a pipe, it returns the temporary directory all the same.
std::filesystem::path scratch_folder_for(const std::filesystem::path& output);

}  // namespace chaosmap
