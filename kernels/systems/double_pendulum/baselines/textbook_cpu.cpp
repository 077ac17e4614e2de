#include <chrono>

#include "systems/double_pendulum/baselines/baselines.h"
#include "systems/double_pendulum/baselines/textbook.h"

namespace chaosmap {
namespace {

template <class T>
Tally run_in(const Batch& batch) {
  const Textbook<T> textbook(pendulum_experiment_of(batch));
  Tally tally;
  for (std::int64_t i = 0; i < batch.starts.count; ++i) {
    const Outcome outcome = textbook(batch.starts, i);
    batch.values.set(i, outcome.value);
    batch.status[i] = outcome.status;
    tally += Tally::of(outcome);
  }
  tally.lane_steps = tally.steps;
  return tally;
}

class TextbookCpu final : public Backend {
 public:
  Tally run(const Batch& batch, Progress& progress) override {
    const auto start = std::chrono::steady_clock::now();
    Tally tally =
        batch.experiment.precision == Precision::f32 ? run_in<float>(batch) : run_in<double>(batch);
    tally.kernel_seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    progress.finished += static_cast<double>(batch.starts.count) * batch.weight;
    return tally;
  }

  std::string description() const override { return "textbook"; }
};

}  // namespace

std::unique_ptr<Backend> make_textbook_cpu() { return std::make_unique<TextbookCpu>(); }

}  // namespace chaosmap
