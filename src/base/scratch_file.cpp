#include "base/scratch_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/errors.h"
#include "base/posix.h"
#include "base/standard_streams.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

static_assert(sizeof(off_t) == sizeof(std::int64_t));

}  // namespace

ScratchFile::ScratchFile(const fs::path& folder) : folder_(folder.empty() ? "." : folder) {
  reserve_standard_descriptors();
  descriptor_ = open_nameless(folder_, 0600);
  if (descriptor_ >= 0) return;
  const fs::path name = temporary_path(folder_);
  descriptor_ = open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor_ < 0) fail(errno, "create");
  unlink(name.c_str());
}

ScratchFile::~ScratchFile() { close(descriptor_); }

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file.
void ScratchFile::write(std::int64_t offset, std::span<const std::byte> bytes) {
  if (const int error = write_all_at(descriptor_, offset, bytes)) fail(error, "write");
}

void ScratchFile::read(std::int64_t offset, std::span<std::byte> bytes) const {
  if (const int error = read_all_at(descriptor_, offset, bytes)) fail(error, "read");
}

std::int64_t ScratchFile::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail(errno, "read");
  return status.st_size;
}

void ScratchFile::fail(int error, std::string_view action) const {
  throw std::system_error(
      error, std::generic_category(),
      fmt::format("cannot {} a scratch file in {}", action, quote(folder_.string())));
}

fs::path scratch_folder_for(const fs::path& output) {
  std::error_code ignored;  // Opening the output will say what is wrong with it.
  if (fs::is_other(output, ignored)) return fs::temp_directory_path();
  const fs::path target = fs::is_symlink(output, ignored) ? fs::canonical(output, ignored) : "";
  return folder_of(target.empty() ? output : target);
}

}  // namespace chaosmap
