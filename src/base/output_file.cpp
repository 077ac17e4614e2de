#include "base/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "base/posix.h"
#include "base/standard_streams.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t buffer_size = std::size_t{1} << 18;
constexpr std::size_t writeback_interval = std::size_t{1} << 24;

[[noreturn]] void throw_error(int number) {
  throw std::system_error(number, std::generic_category());
}

/// Renaming would replace a read-only file, and `access` lets root write to one.
bool is_read_only(const fs::path& file) {
  using enum fs::perms;
  return access(file.c_str(), W_OK) != 0 ||
         (fs::status(file).permissions() & (owner_write | group_write | others_write)) == none;
}

/// Only through this link can an ordinary user give a nameless file a name.
std::string link_to(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

/// Whether another path would help. If not, the machine has failed, not the user.
bool blames_the_path(std::error_code error) {
  const int number = error.value();
  return number != ENOSPC && number != EDQUOT && number != EIO && number != EMFILE &&
         number != ENFILE && number != ENOMEM;
}

std::string advice(std::error_code error) {
  switch (error.value()) {
    case ENOENT: return "its folder does not exist; create that first";
    case EISDIR: return "is a folder; name a file inside it";
    case EACCES: return "permission denied: the file or its folder is read-only; name another";
    default: return "cannot be written: " + error.message();
  }
}

}  // namespace

OutputFile::OutputFile(fs::path path, std::string_view setting) : path_(std::move(path)) {
  if (path_.empty()) throw InvalidSetting(setting, "", "needs a file's name");
  reserve_standard_descriptors();
  if (names_a_closed_stream(path_)) {
    throw InvalidSetting(setting, path_.string(), "is closed; redirect it, or name a file");
  }
  try {
    open();
  } catch (const std::system_error& error) {
    if (!blames_the_path(error.code())) fail(error.code().value());
    throw InvalidSetting(setting, path_.string(), advice(error.code()));
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::open() {
  const fs::file_status old = fs::status(path_);  // Throws for a loop of links.
  if (fs::is_directory(old)) throw_error(EISDIR);
  target_ = follow_links(path_);

  if (!fs::exists(old)) {
    open_temporary();
  } else if (fs::is_regular_file(old) && !fs::is_symlink(target_)) {
    if (is_read_only(target_)) throw_error(EACCES);
    open_temporary();
    // Some file systems have no permissions to keep, so this may fail.
    fchmod(descriptor_, static_cast<mode_t>(old.permissions() & fs::perms::all));
  } else {
    descriptor_ = ::open(target_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) throw_error(errno);
  }
}

void OutputFile::open_temporary() {
  if (access("/proc/self/fd", F_OK) == 0) descriptor_ = open_nameless(folder_of(target_), 0666);
  nameless_ = descriptor_ >= 0;
  if (nameless_) return;
  temporary_ = temporary_path(folder_of(target_));
  descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw_error(errno);
}

void OutputFile::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > buffer_size) flush();
  if (bytes.size() > buffer_size) {
    write_through(bytes);
  } else {
    buffer_ += bytes;
  }
}

void OutputFile::overwrite(std::size_t offset, std::string_view bytes) {
  flush();
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail(errno);
  write_through(bytes);
  if (lseek(descriptor_, 0, SEEK_END) < 0) fail(errno);
}

void OutputFile::finish() {
  if (error_ != 0) fail(error_);
  flush();
  if (descriptor_ < 0) return;
  // A network file system may report a full disk only now. EINVAL: a pipe has nothing to sync.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail(errno);
  if (!nameless_ && close(std::exchange(descriptor_, -1)) != 0) fail(errno);
}

void OutputFile::commit() {
  finish();
  if (nameless_) name_temporary();
  if (temporary_.empty()) return;
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
}

/// A link cannot replace an old file, so the target's name has to come from a rename.
void OutputFile::name_temporary() {
  const fs::path name = temporary_path(folder_of(target_));
  const std::string link = link_to(descriptor_);
  if (linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) fail(errno);
  temporary_ = name;
  nameless_ = false;
  if (close(std::exchange(descriptor_, -1)) != 0) fail(errno);
}

void OutputFile::flush() {
  write_through(buffer_);
  buffer_.clear();
}

void OutputFile::write_through(std::string_view bytes) {
  if (const int error = write_all(descriptor_, bytes)) fail(error);
  since_writeback_ += bytes.size();
  if (since_writeback_ < writeback_interval) return;
  start_writeback(descriptor_);
  since_writeback_ = 0;
}

void OutputFile::fail(int error) {
  error_ = error;
  throw std::system_error(error, std::generic_category(), "cannot write " + quote(path_.string()));
}

}  // namespace chaosmap
