// Compiled twice: with CHAOSMAP_FAST_MATH false, and with it true under --use_fast_math.

#include "cuda/runtime.cuh"
#include "systems/double_pendulum/baselines/baselines.h"
#include "systems/double_pendulum/baselines/textbook.h"

namespace chaosmap {
namespace {

struct Counts {
  unsigned long long steps, warp_steps;
};

template <class T>
__global__ void one_thread_a_pixel(const Textbook<T> textbook, const Starts starts, int rows,
                                   const Values values, Status* status, Counts* counts) {
  const auto column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const auto row = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  int steps = 0;
  if (column < starts.axes().x.count && row < rows) {
    const int index = row * starts.axes().x.count + column;
    const Outcome outcome = textbook(starts, index);
    values.set(index, outcome.value);
    status[index] = outcome.status;
    steps = outcome.steps;
  }

  // The steps are counted only for the benchmark's statistics, and added up once for each warp.
  int most = steps;
  for (int offset = 16; offset > 0; offset /= 2) {
    steps += __shfl_xor_sync(0xffffffff, steps, offset);
    most = max(most, __shfl_xor_sync(0xffffffff, most, offset));
  }
  if ((threadIdx.y * blockDim.x + threadIdx.x) % 32 == 0) {
    atomicAdd(&counts->steps, 1ULL * steps);
    atomicAdd(&counts->warp_steps, 1ULL * most);
  }
}

class TextbookCuda final : public Backend {
 public:
  Tally run(const Batch& batch, Progress& progress) override {
    const Tally tally =
        batch.experiment.precision == Precision::f32 ? run_in<float>(batch) : run_in<double>(batch);
    progress.finished += static_cast<double>(batch.starts.count) * batch.weight;
    return tally;
  }

  std::string description() const override {
    return CHAOSMAP_FAST_MATH ? "textbook, fast math" : "textbook";
  }

 private:
  template <class T>
  Tally run_in(const Batch& batch) {
    const auto count = static_cast<int>(batch.starts.count);
    const int columns = batch.starts.axes().x.count;
    const int rows = count / columns;
    const std::span<std::byte> bytes = batch.values.bytes();
    const Values values({values_.reserve<std::byte>(bytes.size()), bytes.size()},
                        batch.values.is_single());
    auto* const status = status_.reserve<Status>(count);
    auto* const counts = counts_.reserve<Counts>(1);

    stream_.zero(counts);
    timer_.start();
    // Square blocks, so that a warp holds neighbours, which tend to end together.
    stream_.launch(one_thread_a_pixel<T>, dim3((columns + 15) / 16, (rows + 15) / 16), dim3(16, 16),
                   Textbook<T>(pendulum_experiment_of(batch)), batch.starts, rows, values, status,
                   counts);
    timer_.stop();

    Counts counted{};
    stream_.copy(bytes.data(), values.bytes().data(), bytes.size());
    stream_.copy(batch.status.data(), status, count);
    stream_.copy(&counted, counts, 1);
    stream_.wait();
    return {.steps = static_cast<std::int64_t>(counted.steps),
            .lane_steps = 32 * static_cast<std::int64_t>(counted.warp_steps),
            .kernel_seconds = timer_.seconds()};
  }

  gpu::Stream stream_;
  gpu::Timer timer_{stream_};
  gpu::Buffer values_, status_, counts_;
};

}  // namespace

template <>
std::unique_ptr<Backend> make_textbook_cuda<CHAOSMAP_FAST_MATH>(const Gpu& gpu) {
  gpu::check(cudaSetDevice(gpu.index), "choosing the device");
  return std::make_unique<TextbookCuda>();
}

}  // namespace chaosmap
