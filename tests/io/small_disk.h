#pragma once

#include <sys/resource.h>

#include <csignal>

#ifdef _OPENMP
#include <omp.h>
#endif

namespace chaosmap::test {

/// While it lives, the disk is full for any file past a size.
class SmallDisk {
 public:
  explicit SmallDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
#ifdef _OPENMP
    // LLVM's OpenMP makes a file in /dev/shm as it starts. Under the limit it would abort, and the
    // empty file that it left would crash the next process to get this one's id.
    omp_get_max_threads();
#endif
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit = {bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  SmallDisk(const SmallDisk&) = delete;
  SmallDisk& operator=(const SmallDisk&) = delete;
  ~SmallDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

}  // namespace chaosmap::test
