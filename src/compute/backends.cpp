#include "compute/backends.h"

#include <omp.h>

#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "base/threads.h"

namespace chaosmap {

void run_on_all(Backends backends, Progress& progress, const std::function<bool(Backend&)>& work) {
  std::atomic<bool> failed = false;
  std::exception_ptr first_failure;
  const int threads = team_threads();
  const auto labour = [&](Backend* backend) {
    omp_set_num_threads(threads);  // A new thread does not inherit it.
    try {
      for (bool more = true; more && !progress.cancelled;) more = work(*backend);
    } catch (...) {
      if (!failed.exchange(true)) first_failure = std::current_exception();
      progress.cancelled = true;
    }
  };
  {
    std::vector<std::jthread> others;
    for (Backend* backend : backends.subspan(1)) others.emplace_back(labour, backend);
    labour(backends.front());
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace chaosmap
