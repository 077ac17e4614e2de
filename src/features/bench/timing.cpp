#include "features/bench/timing.h"

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "base/stopwatch.h"
#include "compute/compute.h"

#include "base/errors.h"
#include "output/sink.h"
#include "system/double_pendulum/schema.h"

#include <omp.h>

namespace chaosmap::bench {
namespace {

/// Any change to one value changes it, since each stage is one-to-one.
std::uint64_t digested(std::uint64_t digest, ConstValues values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    digest = std::rotl(digest ^ std::bit_cast<std::uint64_t>(values[i]), 29) * 0x9e3779b97f4a7c15;
  }
  return digest;
}

double median_ratio(std::vector<double> over, const std::vector<double>& under) {
  std::ranges::transform(over, under, over.begin(), std::divides{});
  return Sample::of(std::move(over)).median;
}

}  // namespace

Sample Sample::of(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t count = values.size();
  return {(values.at((count - 1) / 2) + values.at(count / 2)) / 2, values.front(), values.back()};
}

MapPlan workload(MapKind map, Precision precision, int side) {
  Recipe recipe(double_pendulum_schema());
  recipe.set("map", traits_of(map).name);
  recipe.set("precision", name_of(precision));
  recipe.set("size", std::to_string(side));
  recipe.set("center", "0.3,0.2");
  if (map != MapKind::flip) recipe.set("t-max", "5");
  recipe.set("threshold", "1e9");  // Twins are watched at every step, and never reach it.
  return make_plan(recipe);
}

void TimedPlan::run(Progress& progress) {
  const Stopwatch stopwatch;
  const double cpu_before = process_cpu_seconds();
  tally_ = compute(plan_, {&backend_, 1}, progress, [&](const Band& band) {
             if (!warm_) digest_ = digested(digest_, band.values);
           }).tally;
  if (std::exchange(warm_, true)) {
    total_seconds_.push_back(stopwatch.seconds());
    kernel_seconds_.push_back(tally_.kernel_seconds);
    cores_used_.push_back((process_cpu_seconds() - cpu_before) / total_seconds_.back());
  }
}

double TimedPlan::speedup_over(const TimedPlan& other) const {
  return median_ratio(other.total_seconds_, total_seconds_) * static_cast<double>(tally_.steps) /
         static_cast<double>(other.tally_.steps);
}

double TimedPlan::kernel_time_over(const TimedPlan& other) const {
  return median_ratio(kernel_seconds_, other.kernel_seconds_);
}

void time_in_turns(std::span<TimedPlan> timed_plans, int repeats, Progress& progress,
                   const std::function<void()>& between) {
  for (int round = 0; round <= repeats; ++round) {
    for (TimedPlan& timed : timed_plans) timed.run(progress);
    if (between) between();
  }
}

int fitting_side(MapKind map, Precision precision, Backend& backend, double seconds, int most,
                 bool fills_lanes, Progress& progress) {
  // Sides go 8, 12, 16, 24, 32, ..., so each has about twice the pixels of the last.
  const auto after = [](int side) {
    return std::has_single_bit(static_cast<unsigned>(side)) ? side / 2 * 3 : side / 3 * 4;
  };
  TimedPlan(workload(map, precision, 1), backend)
      .run(progress);  // A GPU loads a kernel at first use.
  int side = 8;
  for (; after(side) <= most; side = after(side)) {
    TimedPlan pilot(workload(map, precision, side), backend);
    pilot.run(progress);
    // How full the lanes are is a count, so a busy machine cannot make the map too small.
    const bool is_enough =
        !fills_lanes || (side >= 24 && pilot.tally().lanes_full() >= least_lanes_full);
    if (is_enough && pilot.tally().kernel_seconds > seconds / 3) return after(side);
  }
  return side;
}

PictureTiming time_picture(int side, Backend& cpu, int threads, int repeats, Progress& progress) {
  const MapPlan plan = workload(MapKind::flip, Precision::f32, side);
  Tile map;
  map.reset({0, 0, side, side}, false, plan.has_single_values());
  const double render_seconds = compute_tile(plan, map, cpu, progress).tally.kernel_seconds;
  if (progress.cancelled) throw Interrupted();

  const auto encode_on = [&](int count) {
    omp_set_num_threads(count);
    const Stopwatch stopwatch;
    PictureSink picture(plan);
    picture.add(map.band(), progress);
    picture.png();
    return stopwatch.seconds();
  };
  encode_on(threads);
  std::vector<double> on_all;
  std::vector<double> on_one;
  for (int repeat = 0; repeat < repeats && (repeat == 0 || !progress.cancelled); ++repeat) {
    on_one.push_back(encode_on(1));
    on_all.push_back(encode_on(threads));
  }
  return {side, render_seconds, Sample::of(on_all), Sample::of(on_one)};
}

}  // namespace chaosmap::bench
