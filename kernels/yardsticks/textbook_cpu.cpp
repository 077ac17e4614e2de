#include "yardsticks/textbook.h"
#include "yardsticks/yardsticks.h"

// A student would build with -march=native. This gives the same fused multiply-adds, portably.
#if defined(__x86_64__) && defined(__linux__)
#define CHAOSMAP_NATIVE __attribute__((target_clones("fma", "default")))
#else
#define CHAOSMAP_NATIVE
#endif

namespace chaosmap {
namespace {

template <class T>
CHAOSMAP_INLINE Tally run_in(const Batch& batch, Progress& progress) {
  const Textbook<T> textbook(batch.experiment);
  Tally tally;
  for (std::int64_t i = 0; i < batch.starts.count && !progress.cancelled; ++i) {
    const Outcome outcome = textbook.flip_time(batch.starts[i]);
    batch.values[i] = outcome.value;
    batch.status[i] = outcome.status;
    tally += Tally::of(outcome);
  }
  progress.finished += tally.pendulums();
  tally.lane_steps = tally.steps;
  return tally;
}

CHAOSMAP_NATIVE Tally run_textbook(const Batch& batch, Progress& progress) {
  return batch.experiment.precision == Precision::f32 ? run_in<float>(batch, progress)
                                                      : run_in<double>(batch, progress);
}

class TextbookCpu final : public Backend {
 public:
  Tally run(const Batch& batch, Progress& progress) override {
    return run_textbook(batch, progress);
  }
  std::string description() const override { return "textbook on the cpu"; }
};

}  // namespace

std::unique_ptr<Backend> make_textbook_cpu() { return std::make_unique<TextbookCpu>(); }

}  // namespace chaosmap
