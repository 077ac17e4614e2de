#pragma once

#include <filesystem>
#include <string_view>

#include "base/output_file.h"

namespace chaosmap {

/// A folder of many small files that appears whole or not at all. It is filled under a temporary
/// name beside the target, and until `commit` an old folder is untouched. What a killed run left of
/// the same target is removed.
///
/// A failure throws std::system_error.
class OutputFolder {
 public:
  explicit OutputFolder(std::filesystem::path path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  const std::filesystem::path& path() const { return path_; }

  /// Writes a whole file, NAME or FOLDER/NAME. Threads may call this at once.
  void add(const std::filesystem::path& name, std::string_view bytes) const;

  /// Puts every file on the disk.
  void finish() const;

  /// Commits the finished folder together with `index`, the file that describes it, or neither.
  /// Whatever had the folder's name is deleted, so the caller must first check that this is safe.
  void commit(OutputFile& index);

 private:
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::filesystem::path temporary_;
  int lock_ = -1;  ///< Tells other runs that `temporary_` is in use.
};

}  // namespace chaosmap
