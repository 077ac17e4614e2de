#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace chaosmap {

/// A file that appears whole or not at all. Bytes go to a temporary file beside the target, which
/// `commit` renames over it; until then an old file is untouched. A symbolic link is followed, and
/// an old file's permissions are kept. Devices and pipes are written directly.
///
/// Where the file system allows, the temporary file is nameless, so even `kill -9` leaves nothing.
///
/// A failed write throws std::system_error. Ignore SIGXFSZ and SIGPIPE to hear of those two causes.
class OutputFile {
 public:
  /// Open before computing: a path that cannot be written throws InvalidSetting, blaming `setting`.
  explicit OutputFile(std::filesystem::path path, std::string_view setting = "output");
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// The path as the user gave it.
  const std::filesystem::path& path() const { return path_; }

  /// Writes are buffered, so even single bytes are cheap.
  void write(std::string_view bytes);

  /// False for a device or a pipe.
  bool can_overwrite() const { return nameless_ || !temporary_.empty(); }

  /// Replaces bytes that have been written.
  void overwrite(std::size_t offset, std::string_view bytes);

  /// Puts every byte on the disk. Finish all the files of a run before committing any of them, so
  /// that a full disk cannot leave a new picture beside old data.
  void finish();

  /// Finishes the file if need be, and gives it its name.
  void commit();

 private:
  void open();
  void open_temporary();
  void name_temporary();
  void flush();
  void write_through(std::string_view bytes);
  [[noreturn]] void fail(int error);

  std::filesystem::path path_;
  std::filesystem::path target_;     ///< Where the links in `path_` lead.
  std::filesystem::path temporary_;  ///< Empty unless the file has a temporary name now.
  int descriptor_ = -1;
  bool nameless_ = false;            ///< A nameless file lasts as long as its descriptor.
  std::size_t since_writeback_ = 0;  ///< In bytes.
  int error_ = 0;  ///< Remembered, so that a file that has lost bytes is never committed.
  std::string buffer_;
};

}  // namespace chaosmap
