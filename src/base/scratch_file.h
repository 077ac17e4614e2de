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

  /// Anywhere: a gap reads as zeros.
  void write(std::int64_t offset, std::span<const std::byte> bytes);

  /// To read past the last byte written is a failure.
  void read(std::int64_t offset, std::span<std::byte> bytes) const;

  /// For another program to write through.
  int descriptor() const { return descriptor_; }

  /// In bytes.
  std::int64_t size() const;

 private:
  [[noreturn]] void fail(int error, std::string_view action) const;

  std::filesystem::path folder_;
  int descriptor_ = -1;
};

/// The folder of `output`, whose disk the user chose for large things, while the temporary
/// directory is often memory. Only a device or a pipe gets that.
std::filesystem::path scratch_folder_for(const std::filesystem::path& output);

}  // namespace chaosmap
