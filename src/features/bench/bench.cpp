#include "features/bench/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/posix.h"
#include "base/stopwatch.h"
#include "cpu/cpu_backend.h"
#include "features/bench/equal_bits.h"
#include "features/bench/host.h"
#include "features/bench/timing.h"
#include "systems/double_pendulum/baselines/baselines.h"

namespace chaosmap::bench {
namespace {

struct Program {
  std::string processor, name;
  int threads = 0;
  Backend* backend = nullptr;
  /// Its processor's peak, from so many rounds of multiply-adds. Only our own programs have one.
  std::function<double(Precision, std::int64_t)> fma_rate;
};

/// A program, and the map that it is to compute.
struct Case {
  const Program& program;
  MapKind map;
  Precision precision;
  int side;
};

std::string workload_name(MapKind map) {
  switch (map) {
    case MapKind::flip: return "flip map";
    case MapKind::divergence: return "twin steps";
    case MapKind::lyapunov: return "tangent steps";
    case MapKind::separation:
    case MapKind::energy_error:
    case MapKind::value:
    case MapKind::state:
    case MapKind::sali:
    case MapKind::megno:
    case MapKind::basin:
    case MapKind::tension:
    case MapKind::event:
    case MapKind::outcome: break;
  }
  return "fixed steps";
}

/// A new folder in the temporary directory, which is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder() { create_directory(path_); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_ = temporary_path(std::filesystem::temp_directory_path());
};

class Bench {
 public:
  Bench(const Processor& processor, const Invocation& invocation, const Effort& effort,
        Progress& progress)
      : processor_(processor),
        invocation_(invocation),
        effort_(effort),
        progress_(progress),
        one_(ours_on(1)),
        all_(ours_on(processor.threads)) {
    report_ = {.build = CHAOSMAP_BUILD,
               .cpu = cpu_name(),
               .instruction_set = processor.instruction_set.name,
               .threads = processor.threads,
               .gpu = processor.gpu,
               .no_gpu = processor.gpu || !processor.why_not_cuda.empty()
                             ? processor.why_not_cuda
                             : "only the CPU was asked for",
               .repeats = effort.repeats,
               .flip_step_multiplies = multiplies_per_step(MapKind::flip),
               .plain_step_multiplies = multiplies_per_step(MapKind::energy_error)};
    if (processor.gpu) {
      gpu_ = {"cuda", "chaosmap", 0, processor.backend.get(),
              std::bind_front(gpu_fma_rate, *processor.gpu)};
    }
  }

  void compare_all_bits() {
    std::vector<Backend*> backends;
    for (const InstructionSet& set : instruction_sets()) {
      backends.push_back(keep(std::make_unique<CpuBackend>(set, processor_.threads)));
    }
    if (all_.threads > 1) backends.push_back(one_.backend);
    if (gpu_) backends.push_back(gpu_->backend);
    report_.equal_bits = compare_bits(backends, effort_.compared_side, progress_);
  }

  void climb_ladders() {
    const Program plain = textbook("cpu", make_textbook_cpu());
    for (const MapKind map : {MapKind::flip, MapKind::energy_error}) {
      for (const Precision precision : {Precision::f32, Precision::f64}) {
        std::vector<Case> cases{fitted(plain, map, precision), fitted(one_, map, precision)};
        if (all_.threads > 1) cases.push_back(fitted(all_, map, precision));
        Group& ladder = report_.ladders.emplace_back(measure(cases, true));
        if (all_.threads > 1) ladder[2].most_speedup = most_scaling(ladder[2]) * ladder[1].speedup;
        if (gpu_ && processor_.gpu) climb_gpu_ladder(*gpu_, *processor_.gpu, map, precision);
      }
    }
  }

  void count_full_warps() {
    if (!gpu_ || !processor_.gpu) return;
    const int threads = processor_.gpu->multiprocessors * threads_per_multiprocessor;
    const auto side = static_cast<int>(std::sqrt(32.0 * threads));
    TimedPlan timed(workload(MapKind::flip, Precision::f32, side), *gpu_->backend);
    timed.run(progress_);
    report_.warps = {side, timed.tally().lanes_full()};
  }

  void cost_steps() {
    std::vector<const Program*> programs{&one_};
    if (gpu_) programs.push_back(&*gpu_);
    for (const Program* program : programs) {
      for (const Precision precision : {Precision::f32, Precision::f64}) {
        const int side = side_for(*program, MapKind::lyapunov, precision);
        report_.step_costs.push_back(measure({{*program, MapKind::energy_error, precision, side},
                                              {*program, MapKind::divergence, precision, side},
                                              {*program, MapKind::lyapunov, precision, side}}));
      }
    }
  }

  void sweep_sizes() {
    double slowest = 0;
    for (int side = 8; side <= effort_.largest_side && slowest < effort_.seconds; side *= 2) {
      std::vector<Case> cases{{all_, MapKind::flip, Precision::f32, side}};
      if (gpu_) cases.push_back({*gpu_, MapKind::flip, Precision::f32, side});
      for (Row& row : report_.size_sweep.emplace_back(measure(cases))) {
        row.is_small_on_purpose = true;
        slowest = std::max(slowest, row.total_seconds.median);
      }
    }
  }

  void sweep_threads() {
    std::vector<Program> programs;
    for (int threads = 1; threads < all_.threads; threads *= 2)
      programs.push_back(ours_on(threads));
    programs.push_back(all_);

    std::vector<Case> cases;
    cases.reserve(programs.size());
    for (const Program& program : programs)
      cases.push_back(fitted(program, MapKind::flip, Precision::f32));
    report_.thread_sweep = measure(cases);
    for (Row& row : report_.thread_sweep) row.most_speedup = most_scaling(row);
  }

  void time_encoding() {
    report_.picture =
        time_picture(affordable_side(), *all_.backend, all_.threads, effort_.repeats, progress_);
  }

  void time_the_host() {
    const TemporaryFolder folder;
    report_.outputs = time_outputs(2 * affordable_side(), *all_.backend, all_.threads,
                                   effort_.long_repeats, folder.path(), progress_);
  }

  void time_commands() {
    const TemporaryFolder folder;
    const auto time = [&](const std::string& backend, int side) {
      ProcessorOptions options = invocation_.options;
      options.backend = backend;
      if (backend != "cuda") options.devices = "auto";
      report_.commands.push_back(time_command(invocation_.program, options, side,
                                              effort_.long_repeats, folder.path(), progress_));
    };
    const bool has_gpu = gpu_ && !report_.simulated();
    for (const int side : std::set{std::min(1024, affordable_side()), affordable_side()}) {
      time("cpu", side);
      if (has_gpu) time("cuda", side);
      if (has_gpu) time("auto", side);
    }
    if (has_gpu) time("cuda", 4 * effort_.largest_side);
  }

  Report finish() && { return std::move(report_); }

 private:
  template <class SomeBackend>
  SomeBackend* keep(std::unique_ptr<SomeBackend> backend) {
    return static_cast<SomeBackend*>(backends_.emplace_back(std::move(backend)).get());
  }

  Program ours_on(int threads) {
    auto* const backend = keep(std::make_unique<CpuBackend>(processor_.instruction_set, threads));
    return {"cpu", fmt::format("chaosmap, {} thread{}", threads, threads == 1 ? "" : "s"), threads,
            backend, std::bind_front(&CpuBackend::fma_rate, backend)};
  }

  Program textbook(const std::string& processor, std::unique_ptr<Backend> backend) {
    std::string name = backend->description();
    return {processor, std::move(name), processor == "cpu" ? 1 : 0, keep(std::move(backend))};
  }

  void climb_gpu_ladder(const Program& ours, const Gpu& gpu, MapKind map, Precision precision) {
    const Program plain = textbook("cuda", make_textbook_cuda<false>(gpu));
    const Program fast = textbook("cuda", make_textbook_cuda<true>(gpu));
    report_.ladders.push_back(measure(
        {fitted(plain, map, precision), fitted(fast, map, precision), fitted(ours, map, precision)},
        true));
  }

  int side_for(const Program& program, MapKind map, Precision precision) {
    // A simulated GPU's timings mean nothing, and it would take minutes to fill.
    if (program.processor == "cuda" && report_.simulated()) return 8;
    return fitting_side(map, precision, *program.backend, effort_.seconds, effort_.largest_side,
                        fills_lanes(program), progress_);
  }

  /// The textbook's warps thin out at any size.
  static bool fills_lanes(const Program& program) {
    return program.processor == "cpu" || program.fma_rate;
  }

  /// Every program has the same window, with as many pixels as suit it.
  Case fitted(const Program& program, MapKind map, Precision precision) {
    return {program, map, precision, side_for(program, map, precision)};
  }

  /// The largest credible speed-up over one thread, with a margin for the noise of two medians.
  static double most_scaling(const Row& row) { return 1.1 * row.threads; }

  /// The largest side, unless one render of it on the CPU would outlast the rest of the benchmark.
  int affordable_side() const {
    const double pixels =
        600 * effort_.seconds * effort_.seconds * report_.thread_sweep.back().pixels_per_second();
    int side = effort_.largest_side;
    while (side > 8 && 1.0 * side * side > pixels) side /= 2;
    return side;
  }

  /// From a burst that is long enough for its start not to count.
  double peak_of(const Case& timed_case) const {
    double overhead = 0;
    for (std::int64_t rounds = 1;; rounds *= 4) {
      const Stopwatch stopwatch;
      const double rate = timed_case.program.fma_rate(timed_case.precision, rounds);
      if (rounds == 1) overhead = stopwatch.seconds();
      if (stopwatch.seconds() > 2 * overhead + effort_.seconds / 25) return rate;
    }
  }

  /// Scalar code calls a library for each multiply-add, so a run of those is no ceiling for it.
  bool has_peak(const Program& program) const {
    return program.fma_rate &&
           (program.processor != "cpu" || processor_.instruction_set.name != "scalar");
  }

  Group measure(const std::vector<Case>& cases, bool with_peaks = false) {
    std::vector<TimedPlan> timed_plans;
    timed_plans.reserve(cases.size());
    for (const auto& [program, map, precision, side] : cases)
      timed_plans.emplace_back(workload(map, precision, side), *program.backend);
    // The best that was seen, since nothing makes a processor seem faster than it is.
    std::vector<double> peaks(cases.size());
    time_in_turns(timed_plans, effort_.repeats, progress_, [&] {
      for (std::size_t i = 0; with_peaks && i < cases.size(); ++i) {
        if (has_peak(cases[i].program)) peaks[i] = std::max(peaks[i], peak_of(cases[i]));
      }
    });

    Group group;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      Row& row = group.emplace_back(row_of(cases[i], timed_plans[i], peaks[i]));
      row.speedup = timed_plans[i].speedup_over(timed_plans[0]);
      row.step_cost = timed_plans[i].kernel_time_over(timed_plans[0]);
      const bool same_work = cases[i].map == cases[0].map && cases[i].side == cases[0].side;
      if (i > 0 && cases[0].program.fma_rate && same_work)
        compare(timed_plans[0], timed_plans[i], report_.equal_bits);
    }
    return group;
  }

  static Row row_of(const Case& timed_case, const TimedPlan& timed, double peak) {
    const Tally& tally = timed.tally();
    Row row{.processor = timed_case.program.processor,
            .program = timed_case.program.name,
            .threads = timed_case.program.threads,
            .workload = workload_name(timed_case.map),
            .precision = timed_case.precision,
            .side = timed_case.side,
            .steps = tally.steps,
            .lanes_full = tally.lanes_full(),
            .kernel_seconds = timed.kernel_seconds(),
            .total_seconds = timed.total_seconds(),
            .needs_full_lanes = fills_lanes(timed_case.program)};
    if (row.threads > 0) row.cpu_share = timed.cores_used() / row.threads;
    if (peak > 0) {
      row.peak = peak;
      row.share_of_peak = row.steps_per_second() * multiplies_per_step(timed_case.map) / peak;
    }
    return row;
  }

  const Processor& processor_;
  const Invocation& invocation_;
  Effort effort_;
  Progress& progress_;
  std::vector<std::unique_ptr<Backend>> backends_;
  Program one_, all_;
  std::optional<Program> gpu_;
  Report report_;
};

}  // namespace

Report run(const Processor& processor, const Invocation& invocation, const Effort& effort,
           Progress& progress, const std::function<void(std::string_view)>& announce) {
  Bench bench(processor, invocation, effort, progress);
  for (const auto& [name, part] : {std::pair{"comparing bits", &Bench::compare_all_bits},
                                   {"climbing the ladders", &Bench::climb_ladders},
                                   {"counting full warps", &Bench::count_full_warps},
                                   {"costing twins and tangents", &Bench::cost_steps},
                                   {"sweeping map sizes", &Bench::sweep_sizes},
                                   {"sweeping threads", &Bench::sweep_threads},
                                   {"encoding a picture", &Bench::time_encoding},
                                   {"writing files from ready values", &Bench::time_the_host},
                                   {"timing whole commands", &Bench::time_commands}}) {
    announce(name);
    (bench.*part)();
  }
  if (progress.cancelled) throw Interrupted();
  return std::move(bench).finish();
}

}  // namespace chaosmap::bench
