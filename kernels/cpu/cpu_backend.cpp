#include "cpu/cpu_backend.h"

#include <omp.h>

#include <exception>
#include <utility>

#include "cpu/work_queue.h"

namespace chaosmap {

CpuBackend::CpuBackend(InstructionSet instruction_set, int threads)
    : instruction_set_(std::move(instruction_set)), threads_(threads) {}

Tally CpuBackend::run(const Batch& batch, Progress& progress) {
  const SystemKernels& kernels = batch.kernels.chosen_for(batch.experiment);
  WorkQueue queue(batch.starts.count, threads_);
  const double start = omp_get_wtime();
  Tally total;
  // Kernels that are compiled on first use may throw, and no exception may leave a parallel region.
  std::exception_ptr failure;
#pragma omp parallel num_threads(threads_)
  try {
    const Tally share = kernels.run_lanes(instruction_set_.isa, batch, queue, progress);
#pragma omp critical(chaosmap_tally)
    total += share;
  } catch (...) {
#pragma omp critical(chaosmap_tally)
    failure = std::current_exception();
  }
  if (failure) std::rethrow_exception(failure);
  total.kernel_seconds = omp_get_wtime() - start;
  return total;
}

std::string CpuBackend::description() const {
  return "cpu (" + instruction_set_.name + ", " + std::to_string(threads_) +
         (threads_ == 1 ? " thread)" : " threads)");
}

double CpuBackend::fma_rate(Precision precision, std::int64_t rounds) const {
  const double start = omp_get_wtime();
  std::int64_t count = 0;
#pragma omp parallel num_threads(threads_) reduction(+ : count)
  count += instruction_set_.fma_burst(precision, rounds);
  return static_cast<double>(count) / (omp_get_wtime() - start);
}

}  // namespace chaosmap
