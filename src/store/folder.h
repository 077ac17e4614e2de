#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/descriptor.h"

namespace chaosmap {

/// Starts the name of each file that lasts only as long as a run, unless the run is killed.
constexpr std::string_view transient_prefix = ".chaosmap-store";

/// Whole files under keys such as `values/c/0/1`. It holds on to the folder itself, not to its
/// name, so a run whose store is deleted cannot write into another that takes its place.
///
/// Failures throw std::system_error. Any number of threads may read and write at once.
class Folder {
 public:
  enum class Flush { later, now };

  explicit Folder(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return descriptor_.get(); }

  /// Whether it holds nothing but transient files.
  bool is_vacant() const;

  /// Nothing if the file is missing, not a plain file, too large, or lost to a bad disk.
  std::optional<std::string> read(const std::filesystem::path& key, std::size_t max_bytes) const;

  /// The file appears whole or not at all; across a power cut too, with `Flush::now`.
  void write(const std::filesystem::path& key, std::string_view bytes,
             Flush flush = Flush::later) const;

  /// It is not an error if the file is missing.
  void remove(const std::filesystem::path& key) const;

  /// Removes what killed writers left half written. Nobody else may be writing.
  void sweep() const;

  void sync() const;

 private:
  bool make_parents(const std::filesystem::path& key) const;

  std::filesystem::path path_;
  Descriptor descriptor_;
};

}  // namespace chaosmap
