// What `--backend auto` does: it takes the CPU, a GPU or both, whichever will finish first.
#pragma once

#include <functional>
#include <future>

#include "compute/processor.h"
#include "compute/speed.h"

namespace chaosmap {

/// As `choose_processor`, if the options name a back end or GPUs. Otherwise a job that the CPU
/// would finish while CUDA was starting does not start it, and a longer one begins on the CPU.
///
/// `cost` is called only if there is a choice. Leave it empty for work that has no known end; the
/// GPU is then started before this returns. If it starts only later, `started_late` is called with
/// the outcome, on another thread.
Processor quickest_processor(const ProcessorOptions& options, const std::function<Cost()>& cost,
                             const std::function<void(const Processor&)>& started_late = {},
                             LocalRank local_rank = {});

/// Computes on `cpu` until `gpu` is ready, and goes on there if that has no GPU after all. A GPU
/// with few f64 units goes on sharing all work that is not in f32 with the CPU.
Processor cpu_with_gpu(Processor cpu, std::shared_future<Processor> gpu);

}  // namespace chaosmap
