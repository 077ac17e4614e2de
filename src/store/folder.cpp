#include "store/folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "base/posix.h"
#include "base/standard_streams.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_suffix = ".tmp";

[[noreturn]] void fail(int error, std::string_view verb, const fs::path& path) {
  throw std::system_error(error, std::generic_category(),
                          fmt::format("cannot {} {}", verb, quote(path.string())));
}

std::string temporary_name() {
  std::random_device random;
  return fmt::format("{}-{:08x}{:08x}{}", transient_prefix, random(), random(), temporary_suffix);
}

bool is_transient(const fs::path& file) {
  return file.filename().string().starts_with(transient_prefix);
}

}  // namespace

Folder::Folder(fs::path path) : path_(std::move(path)) {
  reserve_standard_descriptors();
  descriptor_ = Descriptor(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!descriptor_) fail(errno, "open", path_);
}

bool Folder::is_vacant() const {
  return std::ranges::all_of(fs::directory_iterator(path_), is_transient);
}

std::optional<std::string> Folder::read(const fs::path& key, std::size_t max_bytes) const {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const Descriptor file(openat(descriptor(), key.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!file) {
    const int error = errno;
    if (error == ENOENT || error == ENOTDIR || error == ELOOP) return std::nullopt;
    fail(error, "read", path_ / key);
  }
  struct stat facts{};
  if (fstat(file.get(), &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  if (std::cmp_greater(facts.st_size, max_bytes)) return std::nullopt;

  std::string bytes(facts.st_size, '\0');
  if (read_all_at(file.get(), 0, std::as_writable_bytes(std::span(bytes))) != 0)
    return std::nullopt;
  return bytes;
}

void Folder::write(const fs::path& key, std::string_view bytes, Flush flush) const {
  // The temporary file lies in the top folder, so a sweep need not walk through every array.
  const std::string temporary = temporary_name();
  Descriptor file(
      openat(descriptor(), temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  const bool written = file && write_all(file.get(), bytes) == 0 &&
                       (flush == Flush::later || fsync(file.get()) == 0) &&
                       close(file.release()) == 0;  // NFS may report a full disk only now.
  const auto rename = [&] {
    return renameat(descriptor(), temporary.c_str(), descriptor(), key.c_str()) == 0;
  };
  if (written && (rename() || (errno == ENOENT && make_parents(key) && rename()))) return;
  const int error = errno;
  unlinkat(descriptor(), temporary.c_str(), 0);
  fail(error, "write", path_ / key);
}

void Folder::remove(const fs::path& key) const {
  if (unlinkat(descriptor(), key.c_str(), 0) != 0 && errno != ENOENT) {
    fail(errno, "remove", path_ / key);
  }
}

bool Folder::make_parents(const fs::path& key) const {
  fs::path parent;
  for (const fs::path& part : key.parent_path()) {
    parent /= part;
    if (mkdirat(descriptor(), parent.c_str(), 0777) != 0 && errno != EEXIST) return false;
  }
  return true;
}

void Folder::sweep() const {
  for (const fs::path& file : fs::directory_iterator(path_)) {
    if (is_transient(file) && file.extension() == temporary_suffix) fs::remove(file);
  }
}

void Folder::sync() const {
  // One call for the whole file system costs far less than one for each of many thousand files.
  if (syncfs(descriptor()) != 0) fail(errno, "write", path_);
}

}  // namespace chaosmap
