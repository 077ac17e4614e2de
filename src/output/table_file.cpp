#include "output/table_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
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

std::string_view status_word(Status status) {
  constexpr std::array words{"not_computed", "value", "not_yet", "never", "failed", "forbidden"};
  return words.at(static_cast<std::size_t>(status));
}

void refuse_foreign_table(std::string_view flag, const std::filesystem::path& path,
                          std::string_view own,
                          const std::function<bool(std::string_view)>& is_own_header) {
  if (!would_lose_bytes(path) || is_own_header(first_line_of(path))) return;
  throw InvalidSetting(flag, path.string(),
                       fmt::format("would be overwritten, and is not {}; name another file, or "
                                   "delete this one first",
                                   own));
}

TableFile::TableFile(const std::string& path, const std::optional<std::string>& figure,
                     std::string_view command,
                     const std::function<bool(std::string_view)>& is_own_header) {
  if (path == "-") return;
  if (figure && same_file(path, *figure)) {
    throw InvalidSetting("csv", path, "is also the figure; name another file");
  }
  refuse_foreign_table("csv", path, fmt::format("a table that {} wrote", command), is_own_header);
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
