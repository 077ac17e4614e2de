#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/output_file.h"
#include "integrate/status.h"

namespace chaosmap {

/// As tables and JSON have it.
std::string_view status_word(Status status);

/// Throws InvalidSetting for the `flag`, unless the file is missing or empty, or its first line
/// `is_own_header`. `own` says what it should have been.
void refuse_foreign_table(std::string_view flag, const std::filesystem::path& path,
                          std::string_view own,
                          const std::function<bool(std::string_view)>& is_own_header);

/// The target of `--csv`: a table of numbers in a file, or for "-" on standard output. A reader
/// that closes the pipe makes a write throw std::system_error with EPIPE.
class TableFile {
 public:
  /// Open before computing. It replaces only a file that is empty, or whose first line
  /// `is_own_header`, as in the `command`'s tables. Throws InvalidSetting.
  TableFile(const std::string& path, const std::optional<std::string>& figure,
            std::string_view command, const std::function<bool(std::string_view)>& is_own_header);

  void write(std::string_view text);
  void write_row(std::span<const double> cells);

  /// As an OutputFile's.
  void finish();
  void commit();

 private:
  std::optional<OutputFile> file_;
};

}  // namespace chaosmap
