#include "features/trace/table_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "base/errors.h"
#include "base/same_file.h"

namespace chaosmap {
namespace {

/// Pipes and devices hold nothing, and whatever lies behind a descriptor is only added to.
bool would_lose_bytes(const std::filesystem::path& path) {
  for (const std::string_view descriptors : {"/dev/std", "/dev/fd/", "/proc/"}) {
    if (path.native().starts_with(descriptors)) return false;
  }
  std::error_code error;  // Opening the file will report it.
  return std::filesystem::is_regular_file(path, error) && !std::filesystem::is_empty(path, error);
}

/// It is empty if the line is longer than any header.
std::string first_line_of(const std::filesystem::path& path) {
  std::string beginning(1 << 20, '\0');
  std::ifstream(path, std::ios::binary).read(beginning.data(), std::ssize(beginning));
  const std::size_t end = beginning.find('\n');
  return end == std::string::npos ? "" : beginning.substr(0, end);
}

}  // namespace

TableFile::TableFile(const std::string& path, const std::optional<std::string>& figure,
                     std::string_view command,
                     const std::function<bool(std::string_view)>& is_own_header) {
  if (path == "-") return;
  if (figure && same_file(path, *figure)) {
    throw InvalidSetting("csv", path, "is also the figure; name another file");
  }
  if (would_lose_bytes(path) && !is_own_header(first_line_of(path))) {
    throw InvalidSetting("csv", path,
                         fmt::format("would be overwritten, and is not a table that {} wrote; name "
                                     "another file, or delete this one first",
                                     command));
  }
  file_.emplace(path, "csv");
}

void TableFile::write(std::string_view text) {
  if (file_) {
    file_->write(text);
  } else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void TableFile::write_row(std::span<const double> cells) {
  write(fmt::format("{:.17g}\n", fmt::join(cells, ",")));
}

void TableFile::finish() {
  if (file_) file_->finish();
}

void TableFile::commit() {
  if (file_) file_->commit();
}

}  // namespace chaosmap
