#include "features/bench/host.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <thread>
#include <utility>
#include <variant>

#include "base/errors.h"
#include "base/parallel.h"
#include "base/spawn.h"
#include "base/stopwatch.h"
#include "features/bench/timing.h"
#include "features/render/render.h"

namespace chaosmap::bench {
namespace {

namespace fs = std::filesystem;

/// Copies rows of the real map, of which it has a chunk's height and then begins again. They are
/// runs of neighbours from all over the map, and repeat too far apart for a compressor to notice.
class Replay final : public Backend {
 public:
  Replay(const MapPlan& plan, Backend& cpu, Progress& progress) {
    const std::int32_t run = std::min(16, plan.height());
    const std::int32_t runs = std::min(chunk_side, plan.height()) / run;
    rows_.reset({0, 0, plan.width(), run * runs}, false, plan.has_single_values());
    const std::int64_t count = std::int64_t{run} * plan.width();
    for (std::int32_t i = 0; i < runs; ++i) {
      const Starts starts = plan.starts({0, plan.height() / runs * i, plan.width(), run});
      cpu.run({plan.system->kernels(), plan.experiment, starts,
               rows_.values().subspan(i * count, count),
               std::span(rows_.status).subspan(i * count, count)},
              progress);
    }
  }

  Tally run(const Batch& batch, Progress& /*progress*/) override {
    const Stopwatch stopwatch;
    const double cpu_before = thread_cpu_seconds();
    const std::int64_t width = std::get<Starts::Rectangle>(batch.starts.form).width;
    for (std::int64_t first = 0; first < batch.starts.count; first += width) {
      const auto [row, column] = batch.starts.sample(first);
      const std::int64_t from =
          std::int64_t{row % rows_.region.height} * rows_.region.width + column;
      std::ranges::copy(rows_.values().subspan(from, width).bytes(),
                        batch.values.subspan(first, width).bytes().begin());
      std::copy_n(&rows_.status[from], width, &batch.status[first]);
    }
    seconds += stopwatch.seconds();
    cpu_seconds += thread_cpu_seconds() - cpu_before;
    return {.measured = batch.starts.count};
  }

  std::string description() const override { return "replay"; }

  /// As many as a large GPU asks for.
  std::int64_t min_batch_size() const override { return 1 << 20; }

  double seconds = 0, cpu_seconds = 0;  ///< Spent in copying, and left out of the timings.

 private:
  Tile rows_;
};

struct Round {
  double seconds, cpu_seconds, parallel_seconds;
};

Round render_once(const MapPlan& plan, const fs::path& path, const Processor& processor,
                  Progress& progress) {
  auto& replay = dynamic_cast<Replay&>(*processor.backend);
  replay.seconds = replay.cpu_seconds = 0;
  fs::remove_all(path);

  const Stopwatch stopwatch;
  const double cpu_before = thread_cpu_seconds();
  const double parallel_before = parallel_cpu_seconds;
  const bool is_picture = path.extension() == ".png";
  Render(plan.recipe, is_picture ? Destinations{.picture = path} : Destinations{.data = path})
      .run(processor, progress);
  return {stopwatch.seconds() - replay.seconds,
          thread_cpu_seconds() - cpu_before - replay.cpu_seconds,
          parallel_cpu_seconds - parallel_before};
}

std::uintmax_t size_of(const fs::path& path) {
  if (!fs::is_directory(path)) return fs::file_size(path);
  std::uintmax_t size = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_regular_file()) size += entry.file_size();
  }
  return size;
}

}  // namespace

std::vector<OutputTiming> time_outputs(int side, Backend& cpu, int threads, int repeats,
                                       const fs::path& folder, Progress& progress) {
  const MapPlan plan = workload(MapKind::flip, Precision::f32, side);
  Processor processor{.backend = std::make_unique<Replay>(plan, cpu, progress), .speed = {1, 1}};

  std::vector<OutputTiming> timings;
  for (const char* format : {"png", "npy", "zarr"}) {
    const fs::path path = folder / fmt::format("map.{}", format);
    std::vector<double> seconds;
    std::vector<double> cpu_seconds;
    std::vector<double> serial_shares;
    for (int repeat = 0; repeat < repeats; ++repeat) {
      // CPU time is taken on one thread, since the others would add their spinning while they wait.
      processor.threads = 1;
      const Round alone = render_once(plan, path, processor, progress);
      cpu_seconds.push_back(alone.cpu_seconds);
      serial_shares.push_back(1 - alone.parallel_seconds / alone.cpu_seconds);

      processor.threads = threads;
      seconds.push_back(
          (threads > 1 ? render_once(plan, path, processor, progress) : alone).seconds);
    }
    timings.push_back({format, side, size_of(path), Sample::of(seconds), Sample::of(cpu_seconds),
                       Sample::of(serial_shares).median});
    fs::remove_all(path);
  }
  return timings;
}

CommandTiming time_command(const fs::path& program, const ProcessorOptions& options, int side,
                           int repeats, const fs::path& folder, const Progress& progress) {
  std::vector<std::string> command{program,    "render",
                                   "--quiet",  fmt::format("--size={}", side),
                                   "--output", folder / "command.png"};
  for (const ProcessorOption& option : processor_options) {
    command.push_back(fmt::format("--{}={}", option.name, options.*option.member));
  }

  std::vector<double> seconds;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    if (progress.cancelled) throw Interrupted();
    const Stopwatch stopwatch;
    const pid_t child = spawn(command, {STDIN_FILENO, STDERR_FILENO, STDERR_FILENO});
    int status = 0;
    // The terminal's Ctrl-C does not reach the child, so it is passed on.
    while (waitpid(child, &status, WNOHANG) == 0) {
      if (progress.cancelled) kill(child, SIGINT);
      std::this_thread::sleep_for(std::chrono::microseconds(progress.cancelled ? 500'000 : 500));
    }
    if (progress.cancelled) throw Interrupted();
    if (status != 0) throw std::runtime_error("a render that was being timed has failed");
    seconds.push_back(stopwatch.seconds());
  }
  return {options.backend, side, Sample::of(std::move(seconds))};
}

}  // namespace chaosmap::bench
