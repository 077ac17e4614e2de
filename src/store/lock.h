#pragma once

#include <chrono>
#include <memory>

#include "base/descriptor.h"
#include "store/folder.h"

namespace chaosmap {

/// Keeps other writers out of a folder until it is destroyed, or its process dies. It is a `flock`
/// on a file inside, since NFS carries only locks on files to other machines.
///
/// Where the file system has no locks, as on Lustre without the `flock` option, everyone gets one.
/// That is safe enough: runs of one recipe write the same values, a whole file at a time.
class FolderLock {
 public:
  /// Null if someone else still holds the lock after `patience`. Throws std::system_error.
  static std::unique_ptr<FolderLock> take(const Folder& folder, std::chrono::milliseconds patience);

  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  FolderLock(Descriptor folder, Descriptor file);

  Descriptor folder_, file_;
};

}  // namespace chaosmap
