#include "base/output_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/digest.h"
#include "base/errors.h"
#include "base/posix.h"
#include "base/standard_streams.h"

namespace chaosmap {

namespace fs = std::filesystem;

namespace {

/// The prefix of the names of this target's temporary folders.
std::string prefix_for(const fs::path& path) {
  return ".chaosmap-" + digest_of(path.filename().string());
}

/// A descriptor that holds the folder's lock for as long as its process lives, or else -1.
int lock(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  close(descriptor);
  return -1;
}

/// A killed run leaves its folder, which may be as large as the finished one.
void sweep_abandoned(const fs::path& path) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_of(path), ignored)) {
    if (!entry.path().filename().string().starts_with(prefix_for(path))) continue;
    if (const int descriptor = lock(entry.path()); descriptor >= 0) {
      fs::remove_all(entry.path(), ignored);
      close(descriptor);
    }
  }
}

}  // namespace

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
  reserve_standard_descriptors();
  sweep_abandoned(path_);
  const fs::path random = temporary_path(folder_of(path_));
  temporary_ = random.parent_path() / (prefix_for(path_) + random.filename().string());
  if (mkdir(temporary_.c_str(), 0777) != 0) fail(errno);
  lock_ = lock(temporary_);
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(temporary_, ignored);
  if (lock_ >= 0) close(lock_);
}

void OutputFolder::add(const fs::path& name, std::string_view bytes) const {
  const fs::path file = temporary_ / name;
  std::error_code refusal;
  fs::create_directory(file.parent_path(), refusal);
  if (refusal) fail(refusal.value());

  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) fail(errno);
  const int error = write_all(descriptor, bytes);
  start_writeback(descriptor);
  if (close(descriptor) != 0) fail(errno);
  if (error != 0) fail(error);
}

void OutputFolder::finish() const {
  const int descriptor = open(temporary_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) fail(errno);
  // Syncing the whole file system waits once; an fsync for each file would wait thousands of times.
  const int error = syncfs(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  if (error != 0) fail(error);
}

void OutputFolder::commit(OutputFile& index) {
  // Renaming cannot replace a folder that holds anything, so the old one steps aside first.
  const fs::path old = temporary_path(folder_of(path_));
  if (rename(path_.c_str(), old.c_str()) != 0 && errno != ENOENT) fail(errno);
  std::error_code ignored;
  bool in_place = false;
  try {
    in_place = rename(temporary_.c_str(), path_.c_str()) == 0;
    if (!in_place) fail(errno);
    index.commit();
  } catch (...) {
    if (in_place) fs::rename(path_, temporary_, ignored);
    fs::rename(old, path_, ignored);
    throw;
  }
  fs::remove_all(old, ignored);
}

void OutputFolder::fail(int error) const {
  throw std::system_error(error, std::generic_category(), "cannot write " + quote(path_.string()));
}

}  // namespace chaosmap
