#include "store/lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <thread>
#include <utility>

#include "base/errors.h"

namespace chaosmap {
namespace {

constexpr const char* lock_name = ".chaosmap-store.lock";
static_assert(std::string_view(lock_name).starts_with(transient_prefix));

/// Linux's own ENOTSUPP, which has no name outside the kernel. Cray's DVS answers a lock with it.
constexpr int kernel_enotsupp = 524;

[[noreturn]] void fail(const Folder& folder) {
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          "cannot lock " + quote(folder.path().string()));
}

/// A holder removes the file before it lets go, and a lock on a removed file keeps nobody out.
bool is_in_place(const Descriptor& file, const Folder& folder) {
  struct stat held{};
  struct stat named{};
  return fstat(file.get(), &held) == 0 && fstatat(folder.descriptor(), lock_name, &named, 0) == 0 &&
         held.st_ino == named.st_ino;
}

bool try_lock(const Descriptor& file, const Folder& folder) {
  if (flock(file.get(), LOCK_EX | LOCK_NB) == 0) return is_in_place(file, folder);
  switch (errno) {
    case EWOULDBLOCK:
    case EINTR:
    case ESTALE: return false;
    case ENOLCK:
    case ENOSYS:
    case EOPNOTSUPP:
    case kernel_enotsupp: return true;
    default: fail(folder);
  }
}

}  // namespace

std::unique_ptr<FolderLock> FolderLock::take(const Folder& folder,
                                             std::chrono::milliseconds patience) {
  Descriptor own_folder(fcntl(folder.descriptor(), F_DUPFD_CLOEXEC, 0));
  if (!own_folder) fail(folder);

  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (true) {
    // NFS grants an exclusive lock only on a file that is open for writing.
    Descriptor file(
        openat(folder.descriptor(), lock_name, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
    if (!file) fail(folder);
    if (try_lock(file, folder)) {
      return std::unique_ptr<FolderLock>(new FolderLock(std::move(own_folder), std::move(file)));
    }
    if (std::chrono::steady_clock::now() >= deadline) return nullptr;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

FolderLock::FolderLock(Descriptor folder, Descriptor file)
    : folder_(std::move(folder)), file_(std::move(file)) {}

// The lock file is removed, since zarr-python warns of unknown files when it lists a group.
FolderLock::~FolderLock() { unlinkat(folder_.get(), lock_name, 0); }

}  // namespace chaosmap
