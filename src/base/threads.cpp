#include "base/threads.h"

#include <omp.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/cgroup.h"

namespace chaosmap {
namespace {

bool is_a_thread_count(int count) { return count >= 1 && count <= max_threads; }

}  // namespace

int default_threads() {
  const int available = std::min(omp_get_num_procs(), quota_threads());
  const int asked = omp_get_max_threads();
  if (!is_a_thread_count(asked)) return available;
  const char* variable = std::getenv("OMP_NUM_THREADS");
  const bool is_named = variable != nullptr && std::strtol(variable, nullptr, 10) == asked;
  return is_named ? asked : std::min(asked, available);
}

int team_threads() {
  const int asked = omp_get_max_threads();
  // Until it is told otherwise, OpenMP takes one thread for each processor.
  return is_a_thread_count(asked) && asked != omp_get_num_procs() ? asked : default_threads();
}

int quota_threads() {
  // The quota is rounded up, or a part of it would go unused.
  static const int threads =
      static_cast<int>(std::ceil(std::min<double>(cpu_quota("/"), max_threads)));
  return threads;
}

}  // namespace chaosmap
