#include "compute/quickest.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "base/stopwatch.h"
#include "plan/cost.h"

namespace chaosmap {
namespace {

/// An estimate for loading the driver, making a context and loading the kernels.
constexpr double seconds_to_start_cuda = 0.4;

/// What is assumed of a GPU that has not started yet: a middling one for games.
const Gpu unknown_gpu{.multiprocessors = 48, .f32_per_f64 = 64};

bool has_few_f64_units(const Processor& processor) {
  return processor.gpu && processor.gpu->f32_per_f64 >= 16;
}

/// What the streams of a GPU have in common.
struct Team {
  Processor cpu;
  std::shared_future<Processor> gpu;

  std::mutex cpu_turn;
  std::atomic<bool> cpu_began = false, cpu_shared = false, gpu_worked = false;

  /// Null until CUDA has started, or has failed to.
  const Processor* started(std::chrono::milliseconds wait = {}) const {
    return gpu.wait_for(wait) == std::future_status::ready ? &gpu.get() : nullptr;
  }

  Tally run_on_cpu(const Batch& batch, Progress& progress) {
    const std::scoped_lock lock(cpu_turn);
    return cpu.backend->run(batch, progress);
  }
};

/// One stream of the GPU, and the CPU whenever that is of use.
class TeamBackend final : public Backend {
 public:
  TeamBackend(std::shared_ptr<Team> team, std::size_t stream)
      : team_(std::move(team)), stream_(stream) {}

  Tally run(const Batch& batch, Progress& progress) override {
    Tally tally;
    const std::int64_t done = run_until_started(batch, tally, progress);
    if (done == batch.starts.count || progress.cancelled) return tally;

    const Batch rest = batch.slice(done, batch.starts.count - done);
    const Processor& started = team_->gpu.get();
    if (!started.gpu) return tally + team_->run_on_cpu(rest, progress);
    team_->gpu_worked = true;
    return tally + (shares(started, batch.experiment) ? run_on_both(rest, progress)
                                                      : stream().run(rest, progress));
  }

  bool paints(const Experiment& experiment) const override {
    const Processor* const started = team_->started();
    return started != nullptr && started->gpu && !shares(*started, experiment) &&
           stream().paints(experiment);
  }

  Tally paint(const Batch& batch, const Painting& painting, Progress& progress) override {
    team_->gpu_worked = true;
    return stream().paint(batch, painting, progress);
  }

  std::int64_t min_batch_size() const override {
    const Processor* const started = team_->started();
    return (started != nullptr ? *started : team_->cpu).backend->min_batch_size();
  }

  /// Of the work so far.
  std::string description() const override {
    const std::string cpu = team_->cpu.description();
    const Processor* const started = team_->started();
    if (started != nullptr && !started->gpu) return cpu + ", not CUDA: " + started->why_not_cuda;
    if (started == nullptr || (team_->cpu_began && !team_->gpu_worked)) {
      return cpu + " while CUDA starts";
    }

    const bool shared = team_->cpu_shared || (has_few_f64_units(*started) && !team_->gpu_worked);
    if (!team_->cpu_began && !shared) return started->description();
    return fmt::format("{}, with {} {}{}{}", started->description(), cpu,
                       team_->cpu_began ? "while CUDA started" : "",
                       team_->cpu_began && shared ? " and " : "", shared ? "for work in f64" : "");
  }

 private:
  Backend& stream() const { return *team_->gpu.get().backends().at(stream_); }

  static bool shares(const Processor& started, const Experiment& experiment) {
    return has_few_f64_units(started) && experiment.precision != Precision::f32;
  }

  /// Runs the first starts on the CPU, in pieces that are short beside CUDA's start, and returns
  /// how many.
  std::int64_t run_until_started(const Batch& batch, Tally& tally, Progress& progress) {
    const double starts =
        seconds_to_start_cuda / 2 * team_->cpu.speed.f32 / cost_of(batch.kernels, batch.experiment);
    const auto piece = static_cast<std::int64_t>(starts);
    // Where even one start for each lane would outlast the wait, the GPU would have to wait too.
    const bool is_of_use = piece >= std::int64_t{32} * team_->cpu.threads;

    std::int64_t done = 0;
    while (done < batch.starts.count && !progress.cancelled &&
           team_->started(std::chrono::milliseconds(is_of_use ? 0 : 20)) == nullptr) {
      if (!is_of_use) continue;
      const std::int64_t count = std::min(piece, batch.starts.count - done);
      team_->cpu_began = true;
      tally += team_->run_on_cpu(batch.slice(done, count), progress);
      done += count;
    }
    return done;
  }

  /// The CPU takes the share at which the two would have ended together in the last batch.
  Tally run_on_both(const Batch& batch, Progress& progress) {
    if (cpu_share_ == 0) {
      cpu_share_ = team_->cpu.speed.wider / (team_->cpu.speed.wider + team_->gpu.get().speed.wider);
    }
    const std::int64_t count = batch.starts.count;
    const auto on_cpu = static_cast<std::int64_t>(cpu_share_ * static_cast<double>(count));
    if (on_cpu == 0) return stream().run(batch, progress);
    team_->cpu_shared = true;

    const Stopwatch stopwatch;
    double gpu_seconds = 0;
    std::future<Tally> gpu = std::async(std::launch::async, [&] {
      const Tally tally = stream().run(batch.slice(on_cpu, count - on_cpu), progress);
      gpu_seconds = stopwatch.seconds();
      return tally;
    });
    Tally tally = team_->run_on_cpu(batch.slice(0, on_cpu), progress);
    const double cpu_pace = cpu_share_ / stopwatch.seconds();
    tally += gpu.get();
    const double gpu_pace = (1 - cpu_share_) / gpu_seconds;

    // Only half way, since the two parts of one batch may differ in their work.
    cpu_share_ = std::clamp((cpu_share_ + cpu_pace / (cpu_pace + gpu_pace)) / 2, 0.01, 0.99);
    return tally;
  }

  std::shared_ptr<Team> team_;
  std::size_t stream_;
  double cpu_share_ = 0;  ///< Until there has been a batch.
};

}  // namespace

Processor cpu_with_gpu(Processor cpu, std::shared_future<Processor> gpu) {
  Processor both{.instruction_set = cpu.instruction_set, .threads = cpu.threads};
  const auto team = std::make_shared<Team>(std::move(cpu), std::move(gpu));
  const Processor* const started = team->started();
  if (started != nullptr) both.gpu = started->gpu;
  both.speed = team->cpu.speed + (started != nullptr ? started->speed : speed_of(unknown_gpu));
  if (started == nullptr) {
    both.await_speed = [team] {
      const Processor& other = team->gpu.get();
      return team->cpu.speed + (other.gpu ? other.speed : Speed{});
    };
  }

  both.backend = std::make_unique<TeamBackend>(team, 0);
  for (std::size_t stream = 1; stream < streams_per_gpu; ++stream) {
    both.others.push_back(std::make_unique<TeamBackend>(team, stream));
  }
  return both;
}

Processor quickest_processor(const ProcessorOptions& options, const std::function<Cost()>& cost,
                             const std::function<void(const Processor&)>& started_late,
                             LocalRank local_rank) {
  const auto start = [=] { return choose_processor(options, local_rank); };
  if (!leaves_the_choice(options) || !built_with_cuda()) return start();

  Processor cpu = choose_processor(preferring_cpu(options), local_rank);
  if (!cost || cuda_has_started()) {
    Processor gpu = start();
    if (!has_few_f64_units(gpu)) return gpu;
    std::promise<Processor> ready;
    ready.set_value(std::move(gpu));
    return cpu_with_gpu(std::move(cpu), ready.get_future());
  }

  if (seconds_for(cost(), cpu.speed) < seconds_to_start_cuda) {
    cpu.label = cpu.description() + ", which is quicker for this than starting CUDA";
    return cpu;
  }
  // A driver that is missing shows at once, and the CPU is then better off alone.
  const std::shared_future<std::string> problem = std::async(std::launch::async, driver_problem);
  const bool is_known =
      problem.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
  if (is_known && !problem.get().empty()) return start();

  return cpu_with_gpu(std::move(cpu), std::async(std::launch::async, [=] {
                        problem.wait();
                        Processor gpu = start();
                        if (started_late) started_late(gpu);
                        return gpu;
                      }));
}

}  // namespace chaosmap
