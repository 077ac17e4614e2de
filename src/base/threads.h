// How many threads to compute with.
#pragma once

namespace chaosmap {

constexpr int max_threads = 1024;

/// OMP_NUM_THREADS, if it is from 1 to `max_threads`. Otherwise one for each processor that this
/// thread may run on, up to the CPU quota.
int default_threads();

/// The size for this thread's parallel regions: what it gave `omp_set_num_threads`, or else the
/// default. Every region must be told its size, since OpenMP's own choice knows no bounds.
int team_threads();

/// The processors' worth of time that this process's container allows it, up to `max_threads`.
int quota_threads();

}  // namespace chaosmap
