#include "cpu/cpu_backend.h"

#include <omp.h>

#include <utility>

namespace chaosmap {

CpuBackend::CpuBackend(InstructionSet instruction_set, int threads)
    : instruction_set_(std::move(instruction_set)), threads_(threads) {}

Tally CpuBackend::run(const Batch& batch, Progress& progress) {
  WorkQueue queue(batch.starts.count, threads_);
  Tally total;
#pragma omp parallel num_threads(threads_)
  {
    const Tally share = instruction_set_.run_lanes(batch, queue, progress);
#pragma omp critical(chaosmap_tally)
    total += share;
  }
  return total;
}

std::string CpuBackend::description() const {
  return "cpu (" + instruction_set_.name + ", " + std::to_string(threads_) +
         (threads_ == 1 ? " thread)" : " threads)");
}

int default_threads() { return omp_get_max_threads(); }

}  // namespace chaosmap
